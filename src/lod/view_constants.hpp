#pragma once

#include "shared/constants.hlsli"
#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "world/world_data.hpp"

namespace talus {

/// Beyond this focal length a float cannot place a vertex to the 1/64 px that the promise allows.
inline constexpr double max_promised_focal_px = 65'536;

/// From among the host's positions to the map's own, which everything below takes.
Camera on_map(const WorldInfo& world, Camera camera);

/// Everything but the detail and the tile count.
gpu::ViewGeometry make_view_geometry(const WorldInfo& world, const Camera& camera);

/// Set the geometry's lead first.
void set_pixel_error(gpu::ViewGeometry& geometry, const Camera& camera, double pixel_error);

/// Without the horizon, the awkward patches, the detail and the tile count.
gpu::ViewConstants make_view_constants(const WorldData& world, const Camera& camera, const Look& look);

}  // namespace talus
