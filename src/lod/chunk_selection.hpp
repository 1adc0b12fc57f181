#pragma once

#include <array>
#include <vector>

#include "lod/chunk_tables.hpp"
#include "lod/tile_selection.hpp"

namespace talus {

struct ChosenChunks {
    /// How many chunks use each index table. They are listed in this order.
    std::array<int, chunk_table_count> by_table{};
    std::uint64_t triangles = 0;
    double distance_share = 1;  ///< Of the split distance asked for.
};

/// The classic quadtree: a chunk of 64x64 cells splits where the distance to its box is under a multiple of
/// its width. Its box is as high as the 3x3 chunks around it. Then neighbours differ by one level at most,
/// with no balancing pass, even beside a cliff.
///
/// To fit the budget and the limits it shortens the distance, and then leaves out the finest levels. It
/// leaves those out too while `provider` lacks a tile. In place of a slot, each chunk has the index of its
/// stored tile; `stored_tiles` gets each of those once.
ChosenChunks select_chunks(TileProvider& provider, const shader::ViewGeometry& geometry, const Detail& detail,
                           TileLimits limits, std::vector<shader::ViewTile>& chunks,
                           std::vector<int>& stored_tiles);

}  // namespace talus
