#pragma once

#include <random>

#include <gmock/gmock.h>

#include "core/grid.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/navmesh.hpp"

namespace talus::test {

/// What a navmesh should find, worked out on the map's cells with none of its code.
class CellMap {
public:
    /// For a slope of 45 degrees.
    explicit CellMap(const World& world);

    glm::dvec2 centre_m(glm::ivec2 cell) const { return corner_m_ + (glm::dvec2(cell) + 0.5) * spacing_m_; }
    glm::ivec2 any_walkable(std::mt19937& random) const;

    /// By Dijkstra's method over steps to 8 neighbours. Infinite where there is no way.
    Grid<double> distances_m(glm::ivec2 from) const;
    /// The least distance from a line to a cell that is not walkable, if that is under `most_m`.
    double clearance_m(std::span<const glm::dvec3> line_m, double most_m) const;

private:
    bool is_walkable(glm::ivec2 cell) const {
        return walkable_.contains(cell.x, cell.y) && walkable_(cell.x, cell.y) != 0;
    }

    glm::dvec2 corner_m_;
    glm::dvec2 spacing_m_;
    Grid<std::uint8_t> walkable_;
};

/// Level, at a height of 0, with cells of 1 m.
World level_world(int side_cells);
/// Hills with many cliffs and scattered holes, over 3x3 tiles.
World broken_world(glm::dvec2 spacing_m, glm::dvec3 origin_m = {0, 0, 0});

/// Matches the length of the way around a disc, between two places that far to either side of its centre.
inline auto is_around_disc(double distance_m, double least_radius_m, double most_radius_m) {
    const auto length_m = [&](double radius_m) {
        return 2 * (std::sqrt(distance_m * distance_m - radius_m * radius_m) +
                    radius_m * std::asin(radius_m / distance_m));
    };
    return testing::AllOf(testing::Ge(length_m(least_radius_m)), testing::Le(length_m(most_radius_m)));
}

inline Route route(const Navmesh& navmesh, glm::dvec2 from_m, glm::dvec2 to_m) {
    return must(navmesh.find_path(from_m, to_m));
}

}  // namespace talus::test
