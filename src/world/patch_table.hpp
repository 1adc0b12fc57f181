#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/grid.hpp"
#include "world/tile.hpp"
#include "world/tile_layout.hpp"

namespace talus {

using PatchTable = Grid<gpu::PatchRecord>;

/// The bounds and errors of every patch of every level, from every level's heights.
std::vector<PatchTable> build_patch_tables(const TileLayout& layout,
                                           std::span<const Grid<std::int32_t>> heights);

/// By tile index.
std::vector<TileSummary> summarise_tiles(const TileLayout& layout, std::span<const PatchTable> tables);

}  // namespace talus
