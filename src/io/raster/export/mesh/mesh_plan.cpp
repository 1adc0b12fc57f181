#include "io/raster/export/mesh/mesh_plan.hpp"

#include <glm/common.hpp>

#include "core/failure.hpp"
#include "core/jobs.hpp"

namespace talus::exports {
namespace {

bool in_row_order(glm::ivec2 a, glm::ivec2 b) {
    return std::pair(a.y, a.x) < std::pair(b.y, b.x);
}

}  // namespace

MeshPlan::MeshPlan(const Job& job, double max_error_m, const MeshWriter& writer)
    : job_(job),
      max_error_m_(max_error_m),
      writer_(writer),
      plans_((job.area.cells() + mesh_tile_cells - 1) / mesh_tile_cells) {
    for (int z = 0; z < plans_.height(); ++z)
        for (int x = 0; x < plans_.width(); ++x) tiles_.emplace_back(x, z);
    estimate();
    // A split on one edge can force others on the next. Splits are only ever added, so this comes to rest.
    for (std::vector<glm::ivec2> stale = tiles_; !stale.empty();) {
        settle(stale);
        stale = tiles_;
        std::erase_if(stale, [&](glm::ivec2 tile) { return !plans_(tile.x, tile.y).is_stale; });
    }
}

TileMesh MeshPlan::mesh_of(glm::ivec2 tile, const MeshSurface& surface) const {
    const WorldInfo& info = job_.world.info();
    const glm::dvec2 far_m = glm::dvec2(tile * mesh_tile_cells + surface.cells()) * info.shape.spacing_m;
    const auto sideways_m = [&](int axis) {
        // With a round spacing, every point of the lattice may be a number that the file has.
        const double most_m = writer_.rounding_m(far_m[axis]);
        return std::fmod(info.shape.spacing_m[axis] / points_per_cell, 2 * most_m) == 0 ? 0 : most_m;
    };
    const double rounding_m = surface.rounding_error_m(
        {sideways_m(0), writer_.rounding_m(std::max(-info.min_m, info.max_m)), sideways_m(1)});
    if (rounding_m > 0.75 * max_error_m_)
        fail(
            "the file's numbers would round this ground by {:.2g} m; raise --max-error, or export a smaller "
            "--region or an .obj",
            rounding_m);
    return {job_, surface, max_error_m_ - rounding_m, plans_(tile.x, tile.y).required};
}

void MeshPlan::check_vertex_count(double count) const {
    if (count > static_cast<double>(writer_.max_vertices()))
        fail(
            "the mesh would have more than the {} vertices that '{}' can hold; raise --max-error, or give a "
            "--region",
            writer_.max_vertices(), job_.path.string());
}

void MeshPlan::estimate() {
    const int count = static_cast<int>(tiles_.size());
    for (int first = 0; first < count; first += tiles_per_batch()) {
        job_.report(Progress::Stage::surveying, static_cast<double>(first) / count);
        const auto batch =
            std::span(plans_.values()).subspan(first, std::min(tiles_per_batch(), count - first));
        job_.in_parallel(static_cast<int>(batch.size()), [&](int i) {
            batch[i].vertex_count = MeshSurface(job_, tiles_[first + i], MeshSurface::Use::planning)
                                        .fewest_vertices(max_error_m_);
        });
        for (const TilePlan& plan : batch) vertex_count_ += plan.vertex_count;
        check_vertex_count(vertex_count_);
        if (std::ranges::max(batch, {}, &TilePlan::vertex_count).vertex_count > max_tile_vertices)
            fail_too_rough();
    }
}

void MeshPlan::settle(const std::vector<glm::ivec2>& stale) {
    const int count = static_cast<int>(stale.size());
    for (int first = 0; first < count; first += tiles_per_batch()) {
        job_.report(Progress::Stage::surveying, static_cast<double>(first) / count);
        const auto batch = std::span(stale).subspan(first, std::min(tiles_per_batch(), count - first));
        for (const glm::ivec2 tile : batch) vertex_count_ -= plans_(tile.x, tile.y).vertex_count;
        job_.in_parallel(static_cast<int>(batch.size()), [&](int i) {
            const MeshSurface surface(job_, batch[i], MeshSurface::Use::planning);
            const TileMesh mesh = mesh_of(batch[i], surface);
            TilePlan& plan = plans_(batch[i].x, batch[i].y);
            plan.made = mesh.edge_splits();
            std::ranges::sort(plan.made, in_row_order);
            plan.vertex_count = mesh.split_count() - static_cast<double>(plan.made.size());
            plan.is_stale = false;
        });
        for (const glm::ivec2 tile : batch) {
            tell_neighbours(tile);
            vertex_count_ += plans_(tile.x, tile.y).vertex_count;
        }
        check_vertex_count(vertex_count_);
    }
}

void MeshPlan::tell_neighbours(glm::ivec2 tile) {
    for (const glm::ivec2 point : plans_(tile.x, tile.y).made) {
        const glm::ivec2 way = point / tile_points - glm::ivec2(glm::equal(point, glm::ivec2(0)));
        if (!plans_.contains(tile.x + way.x, tile.y + way.y)) continue;
        TilePlan& neighbour = plans_(tile.x + way.x, tile.y + way.y);
        const glm::ivec2 theirs = point - way * tile_points;
        if (std::ranges::binary_search(neighbour.made, theirs, in_row_order)) continue;
        neighbour.required.push_back(theirs);
        neighbour.is_stale = true;
    }
}

int tiles_per_batch() {
    return 4 * core_count();
}

}  // namespace talus::exports
