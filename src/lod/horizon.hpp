#pragma once

#include "lod/tile_provider.hpp"
#include "shared/horizon.hlsli"
#include "talus/camera.hpp"

namespace talus {

/// Fits the horizon's table to a view. From under the ground, or from off the map, rays can come up through
/// the surface behind any hill, so there it culls nothing.
shader::ViewHorizon make_view_horizon(TileProvider& provider, const Camera& camera);

/// The parts of a view's tiles of slopes that have no finer one among those admitted. Between them they hold
/// every hole that a pixel can find, since a coarse cell is a hole only if all of it is.
void list_hole_tiles(const TileProvider& provider, std::span<const TileKey> slope_tiles,
                     std::vector<shader::HoleTile>& tiles);

}  // namespace talus
