#pragma once

// Central differences; one-sided at the map's edge. Neighbouring tiles agree on the samples they share.

#include "talus/world_info.hpp"
#include "terrain/model/band.hpp"
#include "terrain/model/tile.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// How far from a sample its slope looks.
inline constexpr int slope_reach = 2;

void differentiate(const SampleTile& heights, TileKey key, const TileLayout& layout, const WorldInfo& info,
                   SlopeTile& tile);

/// Fills all that `slopes` holds.
void differentiate(const Band<std::int32_t>& heights, int level, const TileLayout& layout,
                   const WorldInfo& info, Band<std::uint32_t>& slopes);

}  // namespace talus
