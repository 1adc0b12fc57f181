#pragma once

#include "lod/tile_provider.hpp"
#include "shared/horizon.hlsli"
#include "talus/camera.hpp"

namespace talus {

/// Fits the horizon's table to a view. From under the ground, or from off the map, rays can come up through
/// the surface behind any hill, so there it culls nothing.
shader::ViewHorizon make_view_horizon(TileProvider& provider, const Camera& camera);

}  // namespace talus
