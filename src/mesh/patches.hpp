#pragma once

// What the vertex and hull shaders and the tessellator do, on the CPU.

#include "mesh/model_data.hpp"

namespace talus::models {

using Patch = std::array<shader::PatchCorner, 3>;

std::vector<shader::PosedVertex> pose_vertices(const ModelData& data, std::span<const shader::Joint> joints,
                                               Winding winding);

Patch patch_of(const ModelData& data, std::span<const shader::PosedVertex> posed, PatchShape shape,
               std::size_t triangle);

/// How the tessellator divides a triangle: into rings, of which the outermost meets the edges' own factors.
struct RingPattern {
    /// Barycentric. On an edge they are multiples of 2^-16, and mirror each other exactly.
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> indices;  ///< Wound as the triangle is.
};

/// `levels` are as `triangle_levels` gives them.
RingPattern ring_pattern(shader::uint spacing, glm::vec4 levels);

}  // namespace talus::models
