#pragma once

#include <vector>

#include "io/raster/export/mesh/mesh_surface.hpp"

namespace talus::exports {

/// Vertices stand on a lattice this much finer than the samples, since a twisted cell is curved inside.
inline constexpr int points_per_cell = 1024;
inline constexpr int tile_points = mesh_tile_cells * points_per_cell;
/// This bounds the memory that one tile takes.
inline constexpr int max_tile_vertices = 1 << 23;

/// For a tile that would pass either of those limits.
[[noreturn]] void fail_too_rough();

/// A number for each point of a tile's lattice, 0 at first. Dense down to half cells, where most vertices
/// are.
class PointTable {
public:
    int& operator[](glm::ivec2 point);
    int at(glm::ivec2 point) const;

private:
    static constexpr int dense_step = points_per_cell / 2;

    struct Slot {
        glm::ivec2 point{0, 0};  ///< That one is dense, so it marks a free slot.
        int number = 0;
    };

    /// The point's own, or the free one that it would take.
    std::size_t slot_of(glm::ivec2 point) const;
    void grow();

    Grid<int> dense_{glm::ivec2(tile_points / dense_step + 1)};
    // With open addressing: millions of nodes would take seconds to free, when an export is stopped too.
    std::vector<Slot> sparse_ = std::vector<Slot>(64);
    std::size_t sparse_count_ = 0;
};

/// The triangles of one tile, made by halving right triangles across their long side. A split also splits the
/// triangle across that side, so there is never a T-junction. What lies beyond the area's east and south
/// edges is pressed onto them, which lets a map of any size have large triangles there.
class TileMesh {
public:
    /// In lattice points from the tile's north-west corner.
    using Triangle = std::array<glm::ivec2, 3>;

    /// Splits until every triangle is within `error_m` of the surface, and is all ground or all hole. It also
    /// makes the `required` splits, which are a neighbour's on the shared edge.
    TileMesh(const Job& job, const MeshSurface& surface, double error_m,
             std::span<const glm::ivec2> required);

    /// The splits on the tile's four edges.
    const std::vector<glm::ivec2>& edge_splits() const { return edge_splits_; }
    /// One for each vertex but the corners, counting those in holes and those pressed together.
    int split_count() const { return split_count_; }

    /// Those on the ground, anticlockwise from above.
    std::vector<Triangle> triangles() const;

private:
    void split(glm::ivec2 point);
    bool needs_split(const Triangle& triangle) const;
    bool is_split(const Triangle& triangle) const;
    /// Nothing if that leaves it no area.
    std::optional<Triangle> pressed(Triangle triangle) const;

    const Job& job_;
    const MeshSurface& surface_;
    double error_m_;
    PointTable splits_;
    int split_count_ = 0;
    std::vector<glm::ivec2> edge_splits_;
    std::vector<Triangle> unchecked_;
};

}  // namespace talus::exports
