#pragma once

#include <span>

#include "core/grid_rect.hpp"
#include "terrain/model/tile.hpp"

namespace talus {

/// The points of the lattice that a displacement tile's errors rest on: its own, and one of its coarsest
/// cells all around, where finer neighbours stitch to it.
inline GridRect displacement_points(glm::ivec2 position) {
    constexpr int apron = 1 << (shader::displacement_error_levels - 1);
    const glm::ivec2 first = position * shader::tile_cells;
    return {glm::max(first - apron, 0), first + shader::page_texels + apron};
}

/// From the rise at those points, row by row. The map ends at `last_point`.
void measure_displacement(glm::ivec2 position, glm::ivec2 last_point, std::span<const float> rise_m,
                          std::span<shader::DisplacementError> errors);

}  // namespace talus
