#pragma once

#include <array>

#include "core/grid.hpp"
#include "io/raster/export/area.hpp"

namespace talus::exports {

/// A mesh is made in square tiles of this many cells, counted from the corner of the exported area.
inline constexpr int mesh_tile_cells = 256;

/// Three corners, in cells from a tile's north-west corner.
using Corners = std::array<glm::dvec2, 3>;

/// The bilinear surface over one tile of a mesh. Positions are in cells from its north-west corner.
class MeshSurface {
public:
    enum class Cover : std::uint8_t { ground, hole, both };
    /// Planning needs no normals, and so spares itself the margin, which lies in other tiles of the world.
    enum class Use : std::uint8_t { planning, vertices };

    MeshSurface(const Job& job, glm::ivec2 tile, Use use);

    /// Fewer than `mesh_tile_cells` along the area's east and south edges.
    glm::ivec2 cells() const { return cells_; }

    double height_m(glm::dvec2 position) const;
    glm::dvec3 normal(glm::dvec2 position) const;

    /// What the cells of a triangle's bounding box are.
    Cover cover(const Corners& corners) const;
    /// Whether a triangle with its corners on the ground is anywhere more than `error_m` above or below it.
    bool strays(const Corners& corners, double error_m) const;

    /// The most that a vertex can leave the surface when it is rounded by so much along x, y and z.
    double rounding_error_m(glm::dvec3 rounding_m) const;
    /// The cells' curvature calls for at least so many vertices.
    double fewest_vertices(double error_m) const;

private:
    double sample_m(int x, int z) const { return heights_m_(x + 1, z + 1); }
    bool edge_strays(glm::dvec3 from, glm::dvec3 to, double error_m) const;
    bool inside_strays(const std::array<glm::dvec3, 3>& corners, double error_m) const;

    glm::ivec2 cells_;
    glm::dvec2 spacing_m_;
    Grid<double> heights_m_;  // With a margin of one sample, for normals.
    Grid<int> holes_before_;  // The hole cells to the north-west of each sample.
    glm::dvec2 greatest_rise_m_{0, 0};
    double twists_m_ = 0;
};

}  // namespace talus::exports
