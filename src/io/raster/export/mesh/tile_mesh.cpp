#include "io/raster/export/mesh/tile_mesh.hpp"

#include <bit>
#include <utility>

#include <glm/common.hpp>

#include "core/failure.hpp"

namespace talus::exports {
namespace {

// A triangle's first two corners are the ends of its long side.
using Triangle = TileMesh::Triangle;

constexpr std::array<Triangle, 2> tile_halves{
    Triangle{{{0, 0}, {tile_points, tile_points}, {0, tile_points}}},
    Triangle{{{0, 0}, {tile_points, tile_points}, {tile_points, 0}}}};

glm::ivec2 split_point(const Triangle& triangle) {
    return (triangle[0] + triangle[1]) / 2;
}

bool can_split(const Triangle& triangle) {
    return 2 * split_point(triangle) == triangle[0] + triangle[1];
}

Corners in_cells(const Triangle& triangle) {
    constexpr double scale = 1.0 / points_per_cell;
    return {glm::dvec2(triangle[0]) * scale, glm::dvec2(triangle[1]) * scale,
            glm::dvec2(triangle[2]) * scale};
}

}  // namespace

void fail_too_rough() {
    fail(
        "this ground is too rough for so small an error: {0}x{0} cells would take over {1} vertices, or ones "
        "under 1/{2} of a cell apart; raise --max-error",
        mesh_tile_cells, max_tile_vertices, points_per_cell);
}

std::size_t PointTable::slot_of(glm::ivec2 point) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const auto key = static_cast<std::uint64_t>(std::int64_t{point.y} * (tile_points + 1) + point.x);
    std::size_t slot = key * golden_ratio >> (64 - std::countr_zero(sparse_.size()));
    while (sparse_[slot].point != point && sparse_[slot].point != glm::ivec2(0))
        slot = (slot + 1) & (sparse_.size() - 1);
    return slot;
}

void PointTable::grow() {
    for (const Slot& old : std::exchange(sparse_, std::vector<Slot>(2 * sparse_.size())))
        if (old.point != glm::ivec2(0)) sparse_[slot_of(old.point)] = old;
}

int& PointTable::operator[](glm::ivec2 point) {
    if ((point.x | point.y) % dense_step == 0) return dense_(point.x / dense_step, point.y / dense_step);
    if (3 * sparse_count_ > 2 * sparse_.size()) grow();
    Slot& slot = sparse_[slot_of(point)];
    if (std::exchange(slot.point, point) != point) ++sparse_count_;
    return slot.number;
}

int PointTable::at(glm::ivec2 point) const {
    if ((point.x | point.y) % dense_step == 0) return dense_(point.x / dense_step, point.y / dense_step);
    return sparse_[slot_of(point)].number;
}

TileMesh::TileMesh(const Job& job, const MeshSurface& surface, double error_m,
                   std::span<const glm::ivec2> required)
    : job_(job), surface_(surface), error_m_(error_m), unchecked_(tile_halves.begin(), tile_halves.end()) {
    for (const glm::ivec2 point : required) split(point);
    for (StopCheck stop(job_); !unchecked_.empty(); stop.step()) {
        const Triangle triangle = unchecked_.back();
        unchecked_.pop_back();
        if (is_split(triangle) || !needs_split(triangle)) continue;
        if (!can_split(triangle) || split_count_ > max_tile_vertices) fail_too_rough();
        split(split_point(triangle));
    }
}

std::vector<Triangle> TileMesh::triangles() const {
    std::vector<Triangle> leaves;
    std::vector<Triangle> pending(tile_halves.begin(), tile_halves.end());
    for (StopCheck stop(job_); !pending.empty(); stop.step()) {
        const Triangle triangle = pending.back();
        pending.pop_back();
        if (is_split(triangle)) {
            for (const int end : {0, 1})
                pending.push_back({triangle[end], triangle[2], split_point(triangle)});
        } else if (const auto leaf = pressed(triangle);
                   leaf && surface_.cover(in_cells(*leaf)) == MeshSurface::Cover::ground) {
            leaves.push_back(*leaf);
        }
    }
    return leaves;
}

void TileMesh::split(glm::ivec2 point) {
    const int reach = 1 << std::countr_zero(static_cast<unsigned>(point.x | point.y));
    if (reach == tile_points || std::exchange(splits_[point], 1) != 0) return;
    ++split_count_;
    if (point.x % tile_points == 0 || point.y % tile_points == 0) edge_splits_.push_back(point);

    // The point is the middle of a side along an axis, or of a square. Squares alternate their diagonals.
    glm::ivec2 along = point & reach;
    if (along.x == along.y && ((point.x ^ point.y) & 2 * reach) != 0) along.y = -reach;
    const glm::ivec2 across(-along.y, along.x);
    for (const glm::ivec2 apex : {point + across, point - across}) {
        if (glm::clamp(apex, 0, tile_points) != apex) continue;
        // The triangle that is halved must itself exist.
        split(apex);
        unchecked_.push_back({point + along, apex, point});
        unchecked_.push_back({point - along, apex, point});
    }
}

bool TileMesh::needs_split(const Triangle& triangle) const {
    const std::optional<Triangle> on_area = pressed(triangle);
    if (!on_area) return false;
    const Corners corners = in_cells(*on_area);
    const MeshSurface::Cover cover = surface_.cover(corners);
    return cover == MeshSurface::Cover::ground ? surface_.strays(corners, error_m_)
                                               : cover == MeshSurface::Cover::both;
}

bool TileMesh::is_split(const Triangle& triangle) const {
    return can_split(triangle) && splits_.at(split_point(triangle)) != 0;
}

std::optional<Triangle> TileMesh::pressed(Triangle triangle) const {
    for (glm::ivec2& corner : triangle) corner = glm::min(corner, surface_.cells() * points_per_cell);
    const glm::ivec2 first = triangle[1] - triangle[0];
    const glm::ivec2 second = triangle[2] - triangle[0];
    const std::int64_t upwards = std::int64_t{first.y} * second.x - std::int64_t{first.x} * second.y;
    if (upwards == 0) return std::nullopt;
    if (upwards < 0) std::swap(triangle[0], triangle[1]);
    return triangle;
}

}  // namespace talus::exports
