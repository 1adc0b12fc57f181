#pragma once

#include "terrain/format/world_file.hpp"
#include "terrain/material/appearance_data.hpp"
#include "terrain/model/overlay.hpp"

namespace talus {

/// What edits mean for each kind of tile.
class EditedTiles {
public:
    EditedTiles(const WorldFile& source, const AppearanceData& appearance, const Overlay& edits)
        : source_(source), appearance_(appearance), edits_(edits) {}

    /// Of the last edit that may have changed it.
    Revision revision_of(TileId id) const;
    /// Displacement and light are worked out from other tiles, and afresh after an edit. The rest have it
    /// pasted in.
    bool is_derived(TileId id) const;
    void paste_into(TileId id, TileData& tile) const;
    void add_pieces(TileId id, Revision after, TileDelta& work) const;

    /// If not, the page is all zeros, and so are all below it.
    bool has_decals(int plane, TileKey key) const;
    bool is_scorched() const { return has_decals(scorch_plane, appearance_.decals(scorch_plane).top()); }
    bool is_painted() const;
    bool has_decals() const { return is_scorched() || is_painted(); }

private:
    Revision displacement_revision(int index) const;

    const WorldFile& source_;
    const AppearanceData& appearance_;
    const Overlay& edits_;
};

}  // namespace talus
