#pragma once

#include <cstring>

#include "terrain/model/band.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {

/// Nearly all rows of a block are whole, and a copy of a known size takes a few instructions.
template <int Side, class T>
void copy_block_row(const T* from, int count, T* to) {
    if (count == Side) {
        std::memcpy(to, from, Side * sizeof(T));
    } else {
        std::copy_n(from, count, to);
    }
}

/// The next revision of a world, while it is written. Each of its grids reads as the file's tiles under the
/// edits so far. A band that is read holds whole blocks of the overlay, so it can be changed and written
/// back.
class Draft {
public:
    explicit Draft(const WorldData& world);

    /// As it was before.
    const WorldData& world() const { return world_; }
    const TileLayout& layout() const { return world_.layout(); }
    Revision revision() const { return edits_->revision; }
    Overlay& edits() { return *edits_; }
    LevelEdits& level(int index) { return edits_->levels[index]; }

    /// These wait for their tiles.
    Band<std::int32_t> heights(int level, GridRect samples) const;
    Band<std::int32_t> smoothed(int level, GridRect samples) const;
    Band<shader::PatchRecord> patches(int level, GridRect places) const;
    Band<std::uint8_t> flags(GridRect samples) const;
    Band<std::uint8_t> holes(int level, GridRect cells) const;
    Band<glm::u8vec4> decals(int plane, int level, GridRect texels) const;

    /// Stores the blocks that meet `changed`.
    template <class T, int Side>
    void write(SparseGrid<T, Side>& grid, const Band<T>& band, GridRect changed) {
        changed.within(grid.size()).squares(Side).for_each([&](glm::ivec2 block) {
            const GridRect places = GridRect{block, block + 1}.scaled(Side).within(grid.size());
            T* to = grid.block_to_replace(places.first, revision()).data();
            for (int z = places.first.y; z < places.end.y; ++z, to += Side)
                copy_block_row<Side>(&band(places.first.x, z), places.size().x, to);
        });
    }

    TileEdits& tile(TileKey key);
    TileSummary& summary(TileKey key);
    /// Calls `visit` for each tile that holds one of these samples, or is within a margin of it.
    void for_each_tile(int level, GridRect samples, int margin, const std::function<void(TileEdits&)>& visit);
    /// Notes a change to some of level 0's samples, which `field` may name as one that displacement follows.
    void note_change(GridRect samples, Revision SquareEdits::* field = &SquareEdits::any);

    /// The samples at the corners of the cells that have changed; empty if none has.
    GridRect changed() const { return changed_; }
    World finish() && { return World(world_.with(std::move(edits_))); }

private:
    template <class Tile>
    std::shared_ptr<const Tile> stored(TileKey key, TileKind kind) const {
        return tile_as<Tile>(world_.stored_tile(world_.id_of(key, kind)));
    }

    const WorldData& world_;
    std::shared_ptr<Overlay> edits_;
    GridRect changed_;
};

}  // namespace talus
