#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace talus::model_files {

inline constexpr std::size_t max_polygon_corners = 1024;

/// The corners of n - 2 triangles that cover a polygon, which may be concave. One that crosses itself or has
/// no area gets as many, so that the mesh stays closed.
std::vector<std::uint32_t> triangulate(std::span<const glm::vec3> polygon);

}  // namespace talus::model_files
