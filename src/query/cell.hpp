#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "terrain/model/tile.hpp"

namespace talus::query {

/// A rectangle over which the surface is bilinear, in grid space.
struct Cell {
    glm::dvec2 first;
    glm::dvec2 size;
    double code;       ///< At `first`.
    glm::dvec2 slope;  ///< There.
    double twist;      ///< How the slope along one axis grows along the other.

    /// Corners count along x first.
    static Cell from_corners(glm::dvec2 first, glm::dvec2 size, glm::dvec4 codes) {
        return {first, size, codes[0], glm::dvec2(codes[1] - codes[0], codes[2] - codes[0]) / size,
                (codes[3] - codes[2] - (codes[1] - codes[0])) / (size.x * size.y)};
    }

    static Cell of_level_0(glm::ivec2 place, glm::ivec4 codes) { return from_corners(place, {1, 1}, codes); }

    double code_at(glm::dvec2 place) const {
        const glm::dvec2 in = place - first;
        return code + slope.x * in.x + (slope.y + twist * in.x) * in.y;
    }
    glm::dvec2 slope_at(glm::dvec2 place) const {
        return slope + twist * glm::dvec2(place.y - first.y, place.x - first.x);
    }
    glm::dvec4 corners() const {
        return {code, code + slope.x * size.x, code + slope.y * size.y, code_at(first + size)};
    }
    Cell part(glm::dvec2 part_first, glm::dvec2 part_size) const {
        return {part_first, part_size, code_at(part_first), slope_at(part_first), twist};
    }
};

inline constexpr int tile_log2 = 8;
inline constexpr int patch_log2 = 3;
static_assert(1 << tile_log2 == shader::tile_cells && 1 << patch_log2 == shader::patch_cells);

/// Of the cell of a level that lies in this tile of it.
inline const std::int32_t* north_west_sample(const HeightTile& tile, glm::ivec2 cell) {
    return &tile.samples(cell.x & (shader::tile_cells - 1), cell.y & (shader::tile_cells - 1));
}

inline glm::ivec4 corner_codes(const HeightTile& tile, glm::ivec2 cell) {
    const std::int32_t* north = north_west_sample(tile, cell);
    return {north[0], north[1], north[shader::tile_samples], north[shader::tile_samples + 1]};
}

/// A node of the quadtree over the map. It is 2^size_log2 of level 0's cells wide, which may be less than
/// one.
struct Square {
    int size_log2;
    glm::ivec2 at;

    Square child(int quadrant) const {
        return {size_log2 - 1, at * 2 + glm::ivec2(quadrant & 1, quadrant >> 1)};
    }
    double size() const { return size_log2 < 0 ? 1.0 / (1 << -size_log2) : 1 << size_log2; }
};

struct Box {
    glm::dvec3 low;
    glm::dvec3 high;
};

}  // namespace talus::query
