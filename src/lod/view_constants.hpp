#pragma once

#include "shared/constants.hlsli"
#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {

/// Beyond this focal length a float cannot place a vertex to the 1/64 px that the promise allows.
inline constexpr double max_promised_focal_px = 65'536;

/// From among the host's positions to the map's own, which everything below takes.
Camera on_map(const WorldInfo& world, Camera camera);

/// Everything but the detail and the tile count.
shader::ViewGeometry make_view_geometry(const WorldInfo& world, const Camera& camera);

/// Set the geometry's lead first.
void set_pixel_error(shader::ViewGeometry& geometry, const Camera& camera, double pixel_error);

/// Beyond this, detail displacement is within the pixel error.
inline float displacement_reach_m(const shader::ViewGeometry& geometry, const shader::ViewShading& shading) {
    return (geometry.rise_m.y - geometry.rise_m.x) / (shading.pixel_error * shading.metres_per_pixel);
}

/// From metres from an eye, where the matrix takes a host's positions. Its rows are this one's columns.
glm::mat4 rows_from_eye(const glm::dmat4& clip_from_world, glm::dvec3 eye_m);

/// Without the light, the horizon, the slow-path patches, the detail and the tile count.
shader::ViewConstants make_view_constants(const WorldData& world, const Camera& camera, const Look& look);

/// A cap as the shaders take it: the greatest number for none.
shader::uint counted_budget(std::uint64_t max_triangles);

}  // namespace talus
