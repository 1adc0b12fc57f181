#pragma once

#include "talus/world_info.hpp"
#include "terrain/model/tile_id.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

inline constexpr int light_cells_looked = shader::tile_border - 1;  ///< At each level.
inline constexpr int light_levels_looked = 6;  ///< Above the tile's own: 192 of its cells.

/// Bakes the ambient occlusion of a tile's samples, from their horizons in eight directions. Ever coarser
/// levels give the ever further ground, so it reads only the tile and those above it, and neighbours agree on
/// the samples that they share.
void bake_light(const WorldInfo& world, const TileLayout& layout, TileKey key, const TileGetter& get,
                Page& page);

}  // namespace talus
