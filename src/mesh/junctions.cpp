// Where one edge runs along several shorter ones, curving or displacing them would part them.

#include <algorithm>
#include <map>

#include <glm/geometric.hpp>

#include "core/failure.hpp"
#include "mesh/stages.hpp"

namespace talus::models {
namespace {

struct Cut {
    double fraction;  ///< Of the way along the edge.
    std::uint32_t point;
};

/// A k-d tree with no nodes: the middle of each range divides the rest of it.
class PointTree {
public:
    PointTree(const Mesh& mesh, std::vector<std::uint32_t> points, double tolerance)
        : mesh_(mesh), points_(std::move(points)), axes_(points_.size()), tolerance_(tolerance) {
        arrange(0, points_.size());
    }

    /// Those that lie on a corner's edge and move with it, in order.
    std::vector<Cut> cuts_of(std::uint32_t corner) const {
        Search search{.corner = corner, .from = mesh_.position_at(corner)};
        search.edge = glm::dvec3(mesh_.position_at(next_corner(corner))) - search.from;
        descend(search, 0, points_.size(), 0, 1);
        std::ranges::sort(search.cuts, {}, &Cut::fraction);
        return std::move(search.cuts);
    }

private:
    struct Search {
        std::uint32_t corner;
        glm::dvec3 from;
        glm::dvec3 edge;
        std::vector<Cut> cuts;
    };

    void arrange(std::size_t first, std::size_t end) {
        if (end - first < 2) return;
        const std::span range = std::span(points_).subspan(first, end - first);
        Span3 span;
        for (const std::uint32_t point : range) span.add(mesh_.points[point].position);
        const glm::vec3 size = span.high - span.low;
        std::uint8_t axis = size.y > size.x ? 1 : 0;
        if (size.z > size[axis]) axis = 2;
        std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                                 [&](std::uint32_t point) { return mesh_.points[point].position[axis]; });
        const std::size_t middle = (first + end) / 2;
        axes_[middle] = axis;
        arrange(first, middle);
        arrange(middle + 1, end);
    }

    /// Only the edge's stretch between the two fractions comes near this range.
    void descend(Search& search, std::size_t first, std::size_t end, double enter, double leave) const {
        if (first == end || enter > leave) return;
        const std::size_t middle = (first + end) / 2;
        consider(search, points_[middle]);
        const int axis = axes_[middle];
        const double ahead = mesh_.points[points_[middle]].position[axis] - search.from[axis];
        const double pace = search.edge[axis];
        if (pace == 0) {
            if (ahead >= -tolerance_) descend(search, first, middle, enter, leave);
            if (ahead <= tolerance_) descend(search, middle + 1, end, enter, leave);
            return;
        }
        const double before = std::min(leave, ahead / pace + tolerance_ / std::abs(pace));
        const double after = std::max(enter, ahead / pace - tolerance_ / std::abs(pace));
        descend(search, first, middle, pace > 0 ? enter : after, pace > 0 ? before : leave);
        descend(search, middle + 1, end, pace > 0 ? after : enter, pace > 0 ? leave : before);
    }

    void consider(Search& search, std::uint32_t index) const {
        const Point& point = mesh_.points[index];
        const glm::dvec3 offset = glm::dvec3(point.position) - search.from;
        const double fraction = glm::dot(offset, search.edge) / glm::dot(search.edge, search.edge);
        const bool is_between = fraction > 0 && fraction < 1;
        if (!is_between || glm::distance(offset, search.edge * fraction) > tolerance_) return;
        const std::uint32_t next = next_corner(search.corner);
        const std::array own{mesh_.point_at(search.corner), mesh_.point_at(next),
                             mesh_.point_at(next_corner(next))};
        if (std::ranges::count(own, index) > 0) return;
        // Its weights are seldom exactly those between the ends', but it must follow the same joints.
        if (point.influence.shared_with(mesh_.points[own[0]].influence) +
                point.influence.shared_with(mesh_.points[own[1]].influence) >=
            0.5f)
            search.cuts.push_back({fraction, index});
    }

    const Mesh& mesh_;
    std::vector<std::uint32_t> points_;
    std::vector<std::uint8_t> axes_;
    double tolerance_;
};

/// Makes a fan of a face, from the corner opposite the edge that is cut. The first piece takes the face's
/// place, so the edge before keeps its corner. Returns the corner that the edge after has moved to.
std::uint32_t cut_face(Mesh& mesh, std::uint32_t corner, std::span<const Cut> cuts) {
    const Face whole = mesh.faces[corner / 3];
    const Vertex from = mesh.vertex_at(corner);
    const Vertex to = mesh.vertex_at(next_corner(corner));
    const std::uint32_t start = corner % 3;
    const std::uint32_t end = next_corner(start);
    std::size_t piece = corner / 3;
    for (const Cut& cut : cuts) {
        const auto t = static_cast<float>(cut.fraction);
        const auto vertex = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(
            {.point = cut.point,
             .normal = direction_of(glm::mix(from.normal, to.normal, t)),
             .tangent = glm::vec4(direction_of(glm::mix(from.tangent, to.tangent, t)), from.tangent.w),
             .uv = from.uv + (to.uv - from.uv) * t,
             .color = from.color + (to.color - from.color) * t});
        mesh.faces[piece].vertices[end] = vertex;
        piece = mesh.faces.size();
        mesh.faces.emplace_back(whole).vertices[start] = vertex;
    }
    return static_cast<std::uint32_t>(3 * piece + end);
}

}  // namespace

std::size_t split_junctions(Mesh& mesh, float tolerance) {
    std::vector<std::uint32_t> open_corners;
    std::vector<std::uint32_t> ends;
    std::vector<bool> is_end(mesh.points.size());
    for (const std::span sides : edges_of(mesh)) {
        if (sides.size() > 1) continue;
        open_corners.push_back(sides[0]);
        is_end[mesh.point_at(sides[0])] = is_end[mesh.point_at(next_corner(sides[0]))] = true;
    }
    for (std::uint32_t point = 0; point < is_end.size(); ++point)
        if (is_end[point]) ends.push_back(point);

    const PointTree tree(mesh, std::move(ends), tolerance);
    std::map<std::uint32_t, std::vector<Cut>> cuts_at;
    std::size_t count = 0;
    for (const std::uint32_t corner : open_corners) {
        std::vector<Cut> cuts = tree.cuts_of(corner);
        count += cuts.size();
        if (mesh.faces.size() + count > max_model_triangles)
            fail("mending the model's T-junctions takes it beyond {} triangles; simplify it",
                 max_model_triangles);
        if (!cuts.empty()) cuts_at[corner] = std::move(cuts);
    }
    while (!cuts_at.empty()) {
        const auto first = cuts_at.extract(cuts_at.begin());
        const std::uint32_t moved = cut_face(mesh, first.key(), first.mapped());
        if (auto after = cuts_at.extract(next_corner(first.key())))
            cuts_at[moved] = std::move(after.mapped());
    }
    return count;
}

}  // namespace talus::models
