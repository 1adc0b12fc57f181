#pragma once

#include <memory>

#include "world/tile_source.hpp"

namespace talus {

/// Checks the grid, fills its voids, and builds every level and table in memory.
std::unique_ptr<TileSource> build_pyramid(HeightGrid grid);

}  // namespace talus
