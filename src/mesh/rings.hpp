#pragma once

// How the tessellator divides a triangle: into rings, of which the outermost meets the edges' own factors.

#include <vector>

#include "shared/model_factors.hlsli"

namespace talus::models {

struct RingPattern {
    /// Barycentric. On an edge they are multiples of 2^-16, and mirror each other exactly.
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> indices;  ///< Wound as the triangle is.
};

/// `levels` are as `triangle_levels` gives them.
RingPattern ring_pattern(shader::uint spacing, glm::vec4 levels);

}  // namespace talus::models
