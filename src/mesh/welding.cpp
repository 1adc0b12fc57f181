#include <unordered_map>

#include <glm/geometric.hpp>

#include "mesh/stages.hpp"

namespace talus::models {
namespace {

/// Points that differ from each other, in a hashed grid.
class PointSet {
public:
    PointSet(glm::vec3 low, float tolerance, std::size_t most) : low_(low), tolerance_(tolerance) {
        latest_in_cell_.reserve(most);
    }

    /// The index of one that is the same, which may be new.
    std::uint32_t add(const Point& point) {
        const glm::ivec3 first = cell_of(point.position, -tolerance_);
        const glm::ivec3 last = cell_of(point.position, tolerance_);
        for (int z = first.z; z <= last.z; ++z)
            for (int y = first.y; y <= last.y; ++y)
                for (int x = first.x; x <= last.x; ++x)
                    if (const std::uint32_t found = find(point, {x, y, z}); found != none) return found;
        const auto index = static_cast<std::uint32_t>(points_.size());
        std::uint32_t& latest =
            latest_in_cell_.try_emplace(key_of(cell_of(point.position, 0)), none).first->second;
        earlier_in_cell_.push_back(std::exchange(latest, index));
        points_.push_back(point);
        return index;
    }

    std::vector<Point> take() { return std::move(points_); }

private:
    static constexpr std::uint32_t none = ~0U;
    /// More than fit into a cell side by side. It keeps a heap of points that all move apart from taking
    /// long.
    static constexpr int most_tries = 1024;
    /// Weights that were rounded to bytes in different ways still count as the same.
    static constexpr float least_shared_weight = 0.99f;

    static std::uint64_t key_of(glm::u64vec3 cell) { return cell.x << 42 | cell.y << 21 | cell.z; }

    glm::ivec3 cell_of(glm::vec3 position, double shift) const {
        return (glm::dvec3(position) - low_ + shift) / (8.0 * tolerance_) + 1.5;
    }

    std::uint32_t find(const Point& point, glm::ivec3 cell) const {
        const auto latest = latest_in_cell_.find(key_of(cell));
        std::uint32_t index = latest == latest_in_cell_.end() ? none : latest->second;
        for (int tries = 0; index != none && tries < most_tries; index = earlier_in_cell_[index], ++tries)
            if (glm::distance(points_[index].position, point.position) <= tolerance_ &&
                points_[index].influence.shared_with(point.influence) >= least_shared_weight)
                return index;
        return none;
    }

    glm::dvec3 low_;
    float tolerance_;
    std::vector<Point> points_;
    std::unordered_map<std::uint64_t, std::uint32_t> latest_in_cell_;
    std::vector<std::uint32_t> earlier_in_cell_;
};

}  // namespace

float weld_tolerance(const Mesh& mesh) {
    const Span3 span = mesh.span();
    return std::max(
        {1e-5f * span.diagonal(), 2 * std::numeric_limits<float>::epsilon() * span.reach(), 1e-15f});
}

void weld(Mesh& mesh, float tolerance) {
    PointSet points(mesh.span().low, tolerance, mesh.points.size());
    for (Vertex& vertex : mesh.vertices) vertex.point = points.add(mesh.points[vertex.point]);
    mesh.points = points.take();
}

std::size_t drop_collapsed_faces(Mesh& mesh) {
    return std::erase_if(mesh.faces, [&](const Face& face) {
        const auto point = [&](int k) { return mesh.vertices[face.vertices[k]].point; };
        return point(0) == point(1) || point(1) == point(2) || point(2) == point(0);
    });
}

}  // namespace talus::models
