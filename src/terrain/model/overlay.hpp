#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "talus/world_info.hpp"
#include "terrain/model/sparse_grid.hpp"
#include "terrain/model/tile.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// What edits have done to one tile: the revisions at which its parts last changed.
struct TileEdits {
    std::optional<TileSummary> summary;
    Revision heights = 0;  ///< Or its records, or its flags.
    Revision slopes = 0;   ///< Or the smoothed heights behind them, or its holes.
    Revision light = 0;
    std::array<Revision, decal_planes> decals{};
};

/// The same for a square of `change_square_cells`.
struct SquareEdits {
    Revision any = 0;
    Revision heights = 0;
    Revision paint = 0;
};

/// By the places of the whole level, so that tiles cannot disagree about their borders.
struct LevelEdits {
    SparseGrid<std::int32_t, 16> heights;
    SparseGrid<std::int32_t, 16> smoothed;
    SparseGrid<std::uint32_t, 16> slopes;
    SparseGrid<shader::PatchRecord, 4> patches;
    SparseGrid<std::uint8_t, 32> holes;  ///< A row of a block makes one word of `HoleCells`.
    std::array<SparseGrid<glm::u8vec4, 16>, decal_planes> decals;
    SparseGrid<TileEdits, 4> tiles;
};

/// All that edits have changed, in small blocks that lie over the file's tiles. No cache holds it, so it is
/// never evicted. Blocks are only ever added or replaced, by an undo too: pasting those after some revision
/// brings any earlier copy of a tile up to date.
struct Overlay {
    explicit Overlay(const TileLayout& layout);

    const TileEdits& tile(TileKey key) const;
    std::size_t size_bytes() const;

    Revision revision = 0;
    bool has_edits = false;  ///< False again once every step is undone.
    /// Shared by all that descend from one world, so that a revision names one content in their cache.
    std::shared_ptr<std::atomic<Revision>> last_revision = std::make_shared<std::atomic<Revision>>(0);
    std::vector<LevelEdits> levels;
    SparseGrid<std::uint8_t, 16> flags;  ///< Of level 0's samples.
    /// To `WorldInfo`'s counts.
    std::int64_t added_holes = 0;
    std::int64_t added_filled = 0;
    SparseGrid<SquareEdits, 4> squares;
};

/// Rectangles of tiles that are to be replaced, in RAM or on a GPU. Each part of a tile counts as a grid of
/// 32-bit words.
struct TileDelta {
    enum class Part : std::uint8_t { texels, records, holes };
    struct Piece {
        Part part;
        GridRect words;
        std::size_t first_word;  ///< Of its rows, which follow each other in `words`.
    };
    static constexpr int record_words = sizeof(shader::PatchRecord) / sizeof(std::uint32_t);

    /// Of the parts that are not pictures.
    static constexpr int row_words(Part part) {
        return part == Part::records ? shader::tile_patches * record_words : shader::tile_cells / 32;
    }

    // These add what has changed in a tile after a revision.
    void add_heights(const Overlay& edits, TileKey key, Revision after);
    void add_slopes(const Overlay& edits, TileKey key, Revision after);
    void add_decals(const Overlay& edits, int plane, TileKey key, Revision after);

    std::vector<Piece> pieces;
    std::vector<std::uint32_t> words;
};

// These bring a tile of any earlier revision up to date.
void paste_edits(const Overlay& edits, TileKey key, HeightTile& tile);
void paste_edits(const Overlay& edits, TileKey key, SlopeTile& tile);
void paste_edits(const Overlay& edits, TileKey key, SmoothedTile& tile);
void paste_edits(const Overlay& edits, int plane, TileKey key, Page& page);

}  // namespace talus
