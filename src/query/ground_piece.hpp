#pragma once

#include "core/grid.hpp"
#include "talus/collider.hpp"

namespace talus::query {

/// A copy of the surface under a collider, on the lattice between whose points it is bilinear.
struct GroundPiece {
    /// Fails for settings that are out of range, before it reads a tile.
    GroundPiece(const World& world, const ColliderSettings& settings);

    glm::ivec2 cells() const { return heights_m.size() - 1; }
    bool is_hole(glm::ivec2 cell) const { return holes(cell.x >> detail_log2, cell.y >> detail_log2) != 0; }
    /// Two triangles are up to a quarter of this from the cell.
    double twist_m(glm::ivec2 cell) const;
    /// A place counts the lattice's cells.
    double height_m(glm::dvec2 place) const;

    glm::dvec3 origin_m{0, 0, 0};
    glm::dvec2 spacing_m{1, 1};
    int detail_log2 = 0;  ///< A cell of the map is 2^detail_log2 of the lattice's wide.
    Grid<float> heights_m;
    Grid<std::uint8_t> holes;  ///< For each cell of the map.

    double most_twist_m = 0;
    /// Of the error, what has gone on floats and on displacement too slight to follow, and what is left.
    double spent_m = 0;
    double allowed_m = 0;
};

}  // namespace talus::query
