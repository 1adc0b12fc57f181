#pragma once

#include "base/grid.hpp"
#include "talus/world.hpp"
#include "world/tile.hpp"
#include "world/tile_layout.hpp"

namespace talus {

/// The low-pass heights of `level`, from those of the level below. They are rounded to a power of two of
/// codes that changes a slope by under 1/512, which makes them cheap to store.
Grid<std::int32_t> smooth_and_halve(const Grid<std::int32_t>& finer, int level, const TileLayout& layout,
                                    double spacing_codes);

/// Central differences; one-sided at the map's edge. Neighbouring tiles agree on the samples they share.
void differentiate(const SampleTile& heights, TileKey key, const TileLayout& layout, const WorldInfo& info,
                   SlopeTile& slopes);

}  // namespace talus
