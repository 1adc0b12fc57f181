#include "nav/cell_map.hpp"

#include <queue>

#include <glm/geometric.hpp>

#include "core/grid_rect.hpp"

namespace talus::test {

CellMap::CellMap(const World& world)
    : corner_m_(world.info().origin_m.x, world.info().origin_m.z), spacing_m_(world.info().shape.spacing_m) {
    const glm::ivec2 size(world.info().shape.width, world.info().shape.height);
    Grid<std::int32_t> codes(size);
    must(world.read_samples({0, 0}, size, codes.values()));
    walkable_ = Grid<std::uint8_t>(size - 1);
    GridRect{{0, 0}, size - 1}.for_each([&](glm::ivec2 cell) {
        bool is_gentle = true;
        GridRect{{0, 0}, {2, 2}}.for_each([&](glm::ivec2 corner) {
            const double code = codes(cell.x + corner.x, cell.y + corner.y);
            const glm::dvec2 rise(code - codes(cell.x + 1 - corner.x, cell.y + corner.y),
                                  code - codes(cell.x + corner.x, cell.y + 1 - corner.y));
            is_gentle &= code != HeightGrid::void_code &&
                         glm::length(rise * world.info().step_m / spacing_m_) <= 1 + 1e-12;
        });
        walkable_(cell.x, cell.y) = is_gentle ? 1 : 0;
    });
}

glm::ivec2 CellMap::any_walkable(std::mt19937& random) const {
    for (;;)
        if (const glm::ivec2 cell{random() % walkable_.width(), random() % walkable_.height()};
            is_walkable(cell))
            return cell;
}

Grid<double> CellMap::distances_m(glm::ivec2 from) const {
    Grid<double> found_m(walkable_.size());
    std::ranges::fill(found_m.values(), INFINITY);
    using Entry = std::tuple<double, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    found_m(from.x, from.y) = 0;
    for (open.emplace(0, from.x, from.y); !open.empty();) {
        const double so_far_m = std::get<0>(open.top());
        const glm::ivec2 at(std::get<1>(open.top()), std::get<2>(open.top()));
        open.pop();
        if (so_far_m > found_m(at.x, at.y)) continue;
        GridRect{at - 1, at + 2}.for_each([&](glm::ivec2 next) {
            if (!is_walkable(next) || !is_walkable({next.x, at.y}) || !is_walkable({at.x, next.y})) return;
            const double total_m = so_far_m + glm::length(glm::dvec2(next - at) * spacing_m_);
            if (total_m >= found_m(next.x, next.y)) return;
            found_m(next.x, next.y) = total_m;
            open.emplace(total_m, next.x, next.y);
        });
    }
    return found_m;
}

double CellMap::clearance_m(std::span<const glm::dvec3> line_m, double most_m) const {
    constexpr int probes = 4;
    double least_m = most_m;
    for (std::size_t index = probes; index < probes * line_m.size(); ++index) {
        const double share = static_cast<double>(index % probes) / probes;
        const glm::dvec3 point_m = glm::mix(line_m[index / probes - 1], line_m[index / probes], share);
        const glm::dvec2 place_m = glm::dvec2(point_m.x, point_m.z) - corner_m_;
        const GridRect near_by{glm::floor((place_m - most_m) / spacing_m_),
                               glm::ceil((place_m + most_m) / spacing_m_)};
        near_by.for_each([&](glm::ivec2 cell) {
            if (is_walkable(cell)) return;
            const glm::dvec2 first_m = glm::dvec2(cell) * spacing_m_;
            least_m =
                std::min(least_m, glm::distance(place_m, glm::clamp(place_m, first_m, first_m + spacing_m_)));
        });
    }
    return least_m;
}

World level_world(int side_cells) {
    return make_world({side_cells + 1, side_cells + 1}, [](int, int) { return 0.0; });
}

World broken_world(glm::dvec2 spacing_m, glm::dvec3 origin_m) {
    std::mt19937 random(5);
    HeightGrid grid = make_grid({171, 150, spacing_m}, [&](int x, int z) {
        return spacing_m.x *
               (4.4 * std::sin(x * 0.19 + std::sin(z * 0.11)) + 5 * std::sin(z * 0.17 + x * 0.03));
    });
    grid.voids = Voids::hole;
    for (std::int32_t& code : grid.codes)
        if (random() % 9 == 0) code = HeightGrid::void_code;
    return must(World::from_grid(grid, {.origin_m = origin_m}));
}

}  // namespace talus::test
