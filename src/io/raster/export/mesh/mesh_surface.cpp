#include "io/raster/export/mesh/mesh_surface.hpp"

#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/export/sobel.hpp"
#include "io/raster/export/surface_rows.hpp"

namespace talus::exports {
namespace {

template <class Samples>
auto bilinear(glm::dvec2 position, const Samples& sample) {
    const glm::ivec2 cell = position;
    const glm::dvec2 fraction = position - glm::dvec2(cell);
    const auto along = [&](int z) {
        return fraction.x == 0 ? sample(cell.x, z)
                               : blend(sample(cell.x, z), sample(cell.x + 1, z), fraction.x);
    };
    return fraction.y == 0 ? along(cell.y) : blend(along(cell.y), along(cell.y + 1), fraction.y);
}

/// The fraction of the way from `from` to `to` at which the next grid line is crossed, and that between
/// lines.
std::pair<double, double> line_crossings(double from, double to) {
    if (from == to) return {1, 0};
    const double line = to > from ? std::floor(from) + 1 : std::ceil(from) - 1;
    return {(line - from) / (to - from), 1 / std::abs(to - from)};
}

}  // namespace

MeshSurface::MeshSurface(const Job& job, glm::ivec2 tile, Use use)
    : cells_(glm::min(job.area.cells() - tile * mesh_tile_cells, mesh_tile_cells)),
      spacing_m_(job.world.info().shape.spacing_m),
      heights_m_(cells_ + 3),
      holes_before_(cells_ + 1) {
    const WorldInfo& info = job.world.info();
    const glm::ivec2 margin_corner = job.area.first + tile * mesh_tile_cells - 1;
    const int unread = use == Use::planning ? 1 : 0;
    const glm::ivec2 first = glm::max(margin_corner + unread, 0);
    Grid<std::int32_t> codes(
        glm::min(margin_corner + heights_m_.size() - unread, {info.shape.width, info.shape.height}) - first);
    value_or_fail(job.world.read_samples(first, codes.size(), codes.values()));
    std::ranges::fill(heights_m_.values(), no_height);
    const glm::ivec2 skipped = first - margin_corner;
    for (int z = 0; z < codes.height(); ++z)
        for (int x = 0; x < codes.width(); ++x)
            heights_m_(x + skipped.x, z + skipped.y) = height_of(info, codes(x, z));

    for (int z = 0; z < cells_.y; ++z) {
        for (int x = 0; x < cells_.x; ++x) {
            const glm::dvec2 near_rise_m =
                glm::dvec2(sample_m(x + 1, z), sample_m(x, z + 1)) - sample_m(x, z);
            const double twist_m = sample_m(x + 1, z + 1) - sample_m(x, z + 1) - near_rise_m.x;
            const bool is_hole = std::isnan(twist_m);
            holes_before_(x + 1, z + 1) =
                holes_before_(x, z + 1) + holes_before_(x + 1, z) - holes_before_(x, z) + (is_hole ? 1 : 0);
            if (is_hole) continue;
            twists_m_ += std::abs(twist_m);
            greatest_rise_m_ =
                glm::max(greatest_rise_m_, glm::max(glm::abs(near_rise_m), glm::abs(near_rise_m + twist_m)));
        }
    }
}

double MeshSurface::height_m(glm::dvec2 position) const {
    return bilinear(position, [this](int x, int z) { return sample_m(x, z); });
}

glm::dvec3 MeshSurface::normal(glm::dvec2 position) const {
    return normal_of(bilinear(position, [this](int x, int z) {
        return sobel_gradient([&](int east, int south) { return sample_m(x + east, z + south); }, spacing_m_);
    }));
}

MeshSurface::Cover MeshSurface::cover(const Corners& corners) const {
    if (holes_before_.values().back() == 0) return Cover::ground;
    const glm::ivec2 low = glm::min(glm::min(corners[0], corners[1]), corners[2]);
    const glm::ivec2 high = glm::ceil(glm::max(glm::max(corners[0], corners[1]), corners[2]));
    const int holes = holes_before_(high.x, high.y) - holes_before_(low.x, high.y) -
                      holes_before_(high.x, low.y) + holes_before_(low.x, low.y);
    if (holes == 0) return Cover::ground;
    return holes == (high.x - low.x) * (high.y - low.y) ? Cover::hole : Cover::both;
}

// Over one cell, the surface less a plane is a saddle: straight along the cell's sides, with no peak inside.
// So the gap is widest at a sample within the triangle, or somewhere on one of its edges.
bool MeshSurface::strays(const Corners& corners, double error_m) const {
    std::array<glm::dvec3, 3> points{};
    for (int i = 0; i < 3; ++i) points[i] = {corners[i], height_m(corners[i])};
    return edge_strays(points[0], points[1], error_m) || edge_strays(points[1], points[2], error_m) ||
           edge_strays(points[2], points[0], error_m) || inside_strays(points, error_m);
}

bool MeshSurface::edge_strays(glm::dvec3 from, glm::dvec3 to, double error_m) const {
    const auto gap_m = [&](double fraction) {
        const glm::dvec3 point = from + (to - from) * fraction;
        return height_m(point) - point.z;
    };
    auto [next_column, column_step] = line_crossings(from.x, to.x);
    auto [next_row, row_step] = line_crossings(from.y, to.y);
    double begin = 0;
    double begin_m = 0;
    while (begin < 1) {
        // Within a cell the gap is a parabola, which three of its points fix.
        const double end = std::min({next_column, next_row, 1.0});
        const double end_m = gap_m(end);
        const double bulge_m = 4 * gap_m((begin + end) / 2) - 2 * (begin_m + end_m);
        const double climb_m = end_m - begin_m;
        if (std::abs(end_m) > error_m) return true;
        const bool turns_inside = std::abs(climb_m) < std::abs(bulge_m);
        if (turns_inside &&
            std::abs(begin_m + (climb_m + bulge_m) * (climb_m + bulge_m) / (4 * bulge_m)) > error_m)
            return true;
        if (end == next_column) next_column += column_step;
        if (end == next_row) next_row += row_step;
        begin = end;
        begin_m = end_m;
    }
    return false;
}

bool MeshSurface::inside_strays(const std::array<glm::dvec3, 3>& corners, double error_m) const {
    const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const glm::dvec2 rise_m = -glm::dvec2(across) / across.z;
    const auto [north, south] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (int z = static_cast<int>(north) + 1; z < south; ++z) {
        double west = mesh_tile_cells;
        double east = 0;
        for (int i = 0; i < 3; ++i) {
            const glm::dvec3& from = corners[i];
            const glm::dvec3& to = corners[(i + 1) % 3];
            if ((from.y <= z) == (to.y <= z)) continue;
            const double x = from.x + (to.x - from.x) * (z - from.y) / (to.y - from.y);
            west = std::min(west, x);
            east = std::max(east, x);
        }
        const double row_m = corners[0].z + rise_m.y * (z - corners[0].y) - rise_m.x * corners[0].x;
        for (int x = static_cast<int>(west) + 1; x < east; ++x)
            if (std::abs(sample_m(x, z) - row_m - rise_m.x * x) > error_m) return true;
    }
    return false;
}

double MeshSurface::rounding_error_m(glm::dvec3 rounding_m) const {
    return rounding_m.y + glm::dot(greatest_rise_m_ / spacing_m_, glm::dvec2(rounding_m.x, rounding_m.z));
}

double MeshSurface::fewest_vertices(double error_m) const {
    // A diagonal edge that spans d of a cell strays by twist * d^2 / 4, and a triangle with such a leg covers
    // d^2. One vertex a cell is taken off, for those that larger triangles can span.
    const double cell_count = static_cast<double>(cells_.x) * cells_.y;
    return std::max(twists_m_ / (8 * error_m) - cell_count, 0.0);
}

}  // namespace talus::exports
