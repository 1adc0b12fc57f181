#pragma once

#include "terrain/format/world_file.hpp"
#include "terrain/material/appearance_data.hpp"
#include "terrain/model/overlay.hpp"

namespace talus {

/// All that the tiles of one revision of a world are made from.
struct TileSource {
    const WorldFile& file;
    const WorldInfo& info;  ///< Before any edit.
    const AppearanceData& appearance;
    const Overlay& edits;

    const TileLayout& layout() const { return file.layout(); }

    /// If not, the page is all zeros, and so are all below it.
    bool has_decals(int plane, TileKey key) const {
        return edits.tile(key).decals[plane] > 0 || appearance.paint().has_decals(file, plane, key);
    }
    bool has_decals(int plane) const { return has_decals(plane, {layout().base_level(), {0, 0}}); }

    bool is_scorched() const { return has_decals(scorch_plane); }
    bool is_painted() const {
        for (int plane = first_paint_plane; plane < appearance.decal_plane_count(); ++plane)
            if (has_decals(plane)) return true;
        return false;
    }
    bool has_decals() const { return is_scorched() || is_painted(); }
};

}  // namespace talus
