#include "query/ground_piece.hpp"

#include "core/failure.hpp"
#include "query/cell.hpp"
#include "query/grid_space.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::query {
namespace {

GridRect cells_under(const Region& region, const GridSpace& space, glm::dvec2 spacing_m) {
    if (glm::any(glm::isnan(region.from_m)) || glm::any(glm::isnan(region.to_m)))
        fail("a corner of the collider's region is no number");
    const glm::dvec2 cells = space.cells;
    const glm::dvec2 from = (glm::min(region.from_m, region.to_m) - space.first_m) / spacing_m;
    const glm::dvec2 to = (glm::max(region.from_m, region.to_m) - space.first_m) / spacing_m;
    if (to.x < 0 || to.y < 0 || from.x > cells.x || from.y > cells.y)
        fail("the collider's region is off the map, which runs from ({}, {}) to ({}, {})", space.first_m.x,
             space.first_m.y, space.last_m.x, space.last_m.y);
    // A side that is on a line of samples stays there, in spite of rounding.
    const glm::dvec2 first = glm::clamp(glm::floor(from + space.margin), glm::dvec2(0), cells - 1.0);
    return {first, glm::clamp(glm::ceil(to - space.margin), first + 1.0, cells)};
}

void copy_surface(const WorldData& data, GridRect cells, bool displaces, GroundPiece& piece) {
    const glm::ivec2 first = cells.first;
    const int per_cell = 1 << piece.detail_log2;
    GroundProbe probe = data.probe();
    // Floats are finest near zero.
    const double base_m =
        std::round(data.height_m(corner_codes(*data.height_tile({0, first >> tile_log2}), first)[0]));
    piece.origin_m.y += base_m;
    GridRect{first >> tile_log2, ((cells.end - 1) >> tile_log2) + 1}.for_each([&](glm::ivec2 position) {
        const std::shared_ptr<const HeightTile> tile = data.height_tile({0, position});
        const GridRect own{glm::max(cells.first, position << tile_log2),
                           glm::min(cells.end, (position + 1) << tile_log2)};
        own.for_each([&](glm::ivec2 at) {
            const glm::ivec2 within = at - cells.first;
            piece.holes(within.x, within.y) = tile->is_hole(at & (shader::tile_cells - 1)) ? 1 : 0;
            const Cell cell = Cell::of_level_0({0, 0}, corner_codes(*tile, at));
            // The last cells have their far sides too.
            const glm::ivec2 points = per_cell + glm::ivec2(glm::equal(at + 1, cells.end));
            GridRect{{0, 0}, points}.for_each([&](glm::ivec2 point) {
                const double rise_m = displaces ? probe.lattice_rise_m(at * per_cell + point) : 0;
                const double code = cell.code_at(glm::dvec2(point) * (1.0 / per_cell));
                const glm::ivec2 to = within * per_cell + point;
                piece.heights_m(to.x, to.y) = static_cast<float>(data.height_m(code) + rise_m - base_m);
            });
        });
    });
}

/// What floats can do to a vertex, up and sideways.
double rounding_m(const GroundPiece& piece) {
    float highest_m = 0;
    glm::vec2 steepest_m(0);
    GridRect{{0, 0}, piece.heights_m.size()}.for_each([&](glm::ivec2 at) {
        const float here_m = piece.heights_m(at.x, at.y);
        const glm::vec2 next_m(piece.heights_m.clamped(at.x + 1, at.y),
                               piece.heights_m.clamped(at.x, at.y + 1));
        highest_m = std::max(highest_m, std::abs(here_m));
        steepest_m = glm::max(steepest_m, glm::abs(next_m - here_m));
    });
    return 0x1p-23 * highest_m + 0x1p-24 * glm::dot(glm::dvec2(steepest_m), glm::dvec2(piece.cells()));
}

}  // namespace

GroundPiece::GroundPiece(const World& world, const ColliderSettings& settings) {
    if (!std::isfinite(settings.max_error_m) || settings.max_error_m < min_collider_error_m)
        fail("a collider's error must be a number from {} m up, not {}", min_collider_error_m,
             settings.max_error_m);
    const WorldInfo& info = world.info();
    const GridRect under = cells_under(settings.region, GridSpace(world), info.shape.spacing_m);
    const double rise_m =
        std::max(-world.appearance_info().lowest_rise_m, world.appearance_info().highest_rise_m);
    const bool displaces = rise_m > settings.max_error_m / 2;
    detail_log2 = displaces ? -world.data().appearance().displacement_level() : 0;
    const glm::ivec2 size = ((under.end - under.first) << detail_log2) + 1;
    if (std::max(size.x, size.y) > max_collider_side_samples)
        fail("the collider's region has {}x{} {}, and {} a side is the most; split it", size.x, size.y,
             displaces ? "points of displacement" : "samples", max_collider_side_samples);

    const glm::dvec2 corner_m = glm::dvec2(under.first) * info.shape.spacing_m;
    origin_m = info.origin_m + glm::dvec3(corner_m.x, 0, corner_m.y);
    spacing_m = info.shape.spacing_m / static_cast<double>(1 << detail_log2);
    heights_m = Grid<float>(size);
    holes = Grid<std::uint8_t>(under.end - under.first);
    copy_surface(world.data(), under, displaces, *this);

    GridRect{{0, 0}, cells()}.for_each([&](glm::ivec2 cell) {
        if (!is_hole(cell)) most_twist_m = std::max(most_twist_m, twist_m(cell));
    });
    spent_m = rounding_m(*this) + (displaces ? 0 : rise_m);
    allowed_m = settings.max_error_m - spent_m;
    if (allowed_m < settings.max_error_m / 4)
        fail("floats cannot hold this region within {} m; split it, or allow more error",
             settings.max_error_m);
}

double GroundPiece::twist_m(glm::ivec2 cell) const {
    const auto corner_m = [&](int x, int z) { return double{heights_m(cell.x + x, cell.y + z)}; };
    return std::abs(corner_m(0, 0) - corner_m(1, 0) - corner_m(0, 1) + corner_m(1, 1));
}

double GroundPiece::height_m(glm::dvec2 place) const {
    const glm::ivec2 cell = glm::min(glm::ivec2(place), cells() - 1);
    const auto corner_m = [&](int x, int z) { return heights_m(cell.x + x, cell.y + z); };
    return Cell::from_corners(cell, {1, 1}, {corner_m(0, 0), corner_m(1, 0), corner_m(0, 1), corner_m(1, 1)})
        .code_at(place);
}

}  // namespace talus::query
