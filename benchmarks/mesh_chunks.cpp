#include "mesh_chunks.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/quaternion.hpp>

#include "shaders/mesh_layout.hlsli"

namespace talus::compare {
namespace {

/// Cells go in bands this wide, so that a row's vertices are still in a small cache for the next row.
constexpr int band_cells = 8;
static_assert(chunk_cells % band_cells == 0);

Chunk chunk_at(const Grid<float>& heights_m, glm::ivec2 first) {
    const glm::ivec2 last = glm::min(first + chunk_cells, heights_m.size() - 1);
    float low_m = heights_m(first.x, first.y);
    float high_m = low_m;
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            low_m = std::min(low_m, heights_m(x, z));
            high_m = std::max(high_m, heights_m(x, z));
        }
    }
    return {{first.x, low_m, first.y}, {last.x, high_m, last.y}};
}

bool is_behind(const Chunk& chunk, glm::dvec4 plane) {
    const glm::dvec3 foremost =
        glm::mix(chunk.low, chunk.high, glm::greaterThan(glm::dvec3(plane), glm::dvec3(0)));
    return glm::dot(plane, glm::dvec4(foremost, 1)) < 0;
}

}  // namespace

std::vector<Chunk> make_chunks(const Grid<float>& heights_m) {
    std::vector<Chunk> chunks;
    for (int z = 0; z < heights_m.height() - 1; z += chunk_cells)
        for (int x = 0; x < heights_m.width() - 1; x += chunk_cells)
            chunks.push_back(chunk_at(heights_m, {x, z}));
    return chunks;
}

std::vector<std::uint16_t> chunk_indices() {
    constexpr std::array cell_corners{0, 1, chunk_vertices, chunk_vertices, 1, chunk_vertices + 1};
    std::vector<std::uint16_t> indices;
    for (int band = 0; band < chunk_cells; band += band_cells)
        for (int z = 0; z < chunk_cells; ++z)
            for (int x = band; x < band + band_cells; ++x)
                for (const int corner : cell_corners)
                    indices.push_back(static_cast<std::uint16_t>(z * chunk_vertices + x + corner));
    return indices;
}

glm::dmat4 clip_from_sample(const Camera& camera, glm::dvec2 spacing_m) {
    const glm::dvec2 scale = 2.0 * camera.focal_px / glm::dvec2(camera.size_px);
    const glm::dvec2 shift = 2.0 * camera.centre_px / glm::dvec2(camera.size_px) - 1.0;
    const glm::dmat4 clip_from_view{
        {scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {-shift.x, shift.y, 0, -1}, {0, 0, camera.near_m, 0}};
    const glm::dmat4 view_from_world =
        glm::translate(glm::mat4_cast(glm::inverse(camera.world_from_view)), -camera.eye_m);
    return glm::scale(clip_from_view * view_from_world, glm::dvec3(spacing_m.x, 1, spacing_m.y));
}

std::vector<Chunk> visible_chunks(std::span<const Chunk> chunks, const glm::dmat4& clip_from_sample) {
    const auto row = [&](int index) { return glm::row(clip_from_sample, index); };
    const glm::dvec4 ahead = row(3);
    const std::array planes{ahead + row(0), ahead - row(0), ahead + row(1), ahead - row(1), ahead - row(2)};
    std::vector<Chunk> visible;
    std::ranges::copy_if(chunks, std::back_inserter(visible), [&](const Chunk& chunk) {
        return std::ranges::none_of(planes, [&](glm::dvec4 plane) { return is_behind(chunk, plane); });
    });
    std::ranges::sort(visible, {}, [&](const Chunk& chunk) {
        return glm::dot(glm::dvec3(ahead), glm::dvec3(chunk.low + chunk.high));
    });
    return visible;
}

}  // namespace talus::compare
