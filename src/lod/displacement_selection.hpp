#pragma once

#include "lod/tile_provider.hpp"
#include "lod/view_constants.hpp"

namespace talus {

/// The displacement tile that a view's tile at the lattice's level covers.
int displacement_tile_of(const WorldData& world, const shader::ViewTile& tile);

/// For the rules that know no error: the displacement tiles in view, as far out as they show or as fit.
void select_displacement_by_distance(const TileProvider& provider, const shader::ViewConstants& constants,
                                     std::vector<int>& tiles);

/// For shadows: the displacement tiles all around the eye that `provider` has not admitted. Returns how far
/// from the eye they are then complete, which is at most `reach_m`.
float select_casting_displacement(const TileProvider& provider, const shader::ViewGeometry& geometry,
                                  float reach_m, std::vector<int>& tiles);

/// The hash table of `shared/pages.hlsli`, with each tile's index in place of its slot.
void fill_displacement_table(std::span<const int> tiles, std::vector<shader::DisplacementEntry>& table);

}  // namespace talus
