#include "nav/detour_tile.hpp"

#include <glm/ext/vector_uint4_sized.hpp>

#include "nav/plane.hpp"

namespace talus::nav {
namespace {

constexpr std::size_t max_detail_triangles = 250;  // Detour counts them, and their points, in a byte.
constexpr double tolerance_cells = 0.25;

/// Halves a polygon's worst triangle along its longest side, until all are near enough to the surface.
class PolygonRefiner {
public:
    PolygonRefiner(const Site& site, const Tile& tile) : site_(site), tile_(tile) {}

    void append(const Polygon& polygon, DetailMesh& mesh) {
        polygon_ = &polygon;
        const glm::dvec2 cell_m = polygon.floor == 0 ? site_.layout.info.cell_m : site_.layout.fine.part_m;
        shortest_m_ = glm::length(cell_m);
        points_m_.clear();
        triangles_.clear();
        for (int corner = 0; corner < polygon.count; ++corner)
            points_m_.push_back(lifted(tile_.corner_m(site_.layout, polygon, corner)));
        for (int corner = 2; corner < polygon.count; ++corner)
            add({0, corner - 1, corner}, {corner == 2, true, corner == polygon.count - 1});

        const double tolerance_m = tolerance_cells * std::min(cell_m.x, cell_m.y);
        while (triangles_.size() < max_detail_triangles && triangles_.front().error_m > tolerance_m)
            split_worst();

        mesh.polygons.emplace_back(mesh.points_m.size(), points_m_.size(), mesh.triangles.size(),
                                   triangles_.size());
        mesh.points_m.insert(mesh.points_m.end(), points_m_.begin(), points_m_.end());
        for (const Triangle& triangle : triangles_) {
            const glm::ivec3 outer = triangle.is_outer;
            const glm::u8vec4 bytes(triangle.points, outer.x | outer.y << 2 | outer.z << 4);
            mesh.triangles.push_back({bytes.x, bytes.y, bytes.z, bytes.w});
        }
    }

private:
    /// Its longest side comes first.
    struct Triangle {
        glm::ivec3 points;
        glm::bvec3 is_outer;
        double error_m = 0;
    };

    glm::dvec3 lifted(glm::dvec2 place_m) const {
        return {place_m.x, tile_.height_m(site_, *polygon_, place_m) - site_.layout.info.origin_m.y,
                place_m.y};
    }

    void add(glm::ivec3 points, glm::bvec3 is_outer) {
        const auto side_m = [&](int side) {
            return glm::length(from_above(points_m_[points[side]] - points_m_[points[(side + 1) % 3]]));
        };
        for (int turns = 0; turns < 2 && side_m(0) < std::max(side_m(1), side_m(2)); ++turns) {
            points = {points.y, points.z, points.x};
            is_outer = {is_outer.y, is_outer.z, is_outer.x};
        }
        Triangle triangle{points, is_outer};
        if (side_m(0) > shortest_m_) {
            const glm::dvec3 a_m = points_m_[points.x];
            const glm::dvec3 b_m = points_m_[points.y];
            const glm::dvec3 c_m = points_m_[points.z];
            for (const glm::dvec3 probe_m : {(a_m + b_m) / 2.0, (b_m + c_m) / 2.0, (c_m + a_m) / 2.0,
                                             (2.0 * a_m + b_m + c_m) / 4.0, (a_m + 2.0 * b_m + c_m) / 4.0})
                triangle.error_m =
                    std::max(triangle.error_m, std::abs(lifted(from_above(probe_m)).y - probe_m.y));
        }
        triangles_.push_back(triangle);
        std::ranges::push_heap(triangles_, {}, &Triangle::error_m);
    }

    void split_worst() {
        std::ranges::pop_heap(triangles_, {}, &Triangle::error_m);
        const auto [points, is_outer, error_m] = triangles_.back();
        triangles_.pop_back();
        const glm::dvec3 middle_m = lifted(from_above(points_m_[points.x] + points_m_[points.y]) / 2.0);
        const auto middle = static_cast<int>(std::ranges::find(points_m_, middle_m) - points_m_.begin());
        if (middle == std::ssize(points_m_)) points_m_.push_back(middle_m);
        add({points.x, middle, points.z}, {is_outer.x, false, is_outer.z});
        add({middle, points.y, points.z}, {is_outer.x, is_outer.y, false});
    }

    const Site& site_;
    const Tile& tile_;
    const Polygon* polygon_ = nullptr;
    double shortest_m_ = 0;
    std::vector<glm::dvec3> points_m_;
    std::vector<Triangle> triangles_;  // A heap.
};

}  // namespace

DetailMesh build_detail(const Site& site, const Tile& tile) {
    DetailMesh mesh;
    PolygonRefiner refiner(site, tile);
    for (const Polygon& polygon : tile.polygons) refiner.append(polygon, mesh);
    return mesh;
}

}  // namespace talus::nav
