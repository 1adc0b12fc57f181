#pragma once

// The CPU's side of the full-resolution mesh: square chunks that share one list of indices.

#include <cstdint>
#include <span>
#include <vector>

#include <glm/mat4x4.hpp>

#include "core/grid.hpp"
#include "talus/camera.hpp"

namespace talus::compare {

/// Its box is in sample space: column, height in metres, row.
struct Chunk {
    glm::vec3 low;
    glm::vec3 high;

    /// Without those that collapse beyond the map's edge.
    std::uint64_t triangles() const {
        return 2 * static_cast<std::uint64_t>((high.x - low.x) * (high.z - low.z));
    }
};

std::vector<Chunk> make_chunks(const Grid<float>& heights_m);

/// Triangles that are clockwise from above, over a chunk's vertices numbered row by row.
std::vector<std::uint16_t> chunk_indices();

/// With y up, and depth reversed with no far plane, as Talus has them.
glm::dmat4 clip_from_sample(const Camera& camera, glm::dvec2 spacing_m);

/// Those that may be in the frustum, nearest first so that the depth test saves shading.
std::vector<Chunk> visible_chunks(std::span<const Chunk> chunks, const glm::dmat4& clip_from_sample);

}  // namespace talus::compare
