#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "water/water_data.hpp"

namespace talus {
namespace {

constexpr int max_bed_cells = 1024;

/// Lowers each depth to its neighbours' plus a step, from two opposite corners in turn.
void limit_slopes(Grid<float>& depths_m, glm::vec2 step_m) {
    const glm::ivec2 size = depths_m.size();
    for (const int way : {1, -1}) {
        GridRect{{0, 0}, size}.for_each([&](glm::ivec2 count) {
            const glm::ivec2 at = way > 0 ? count : size - 1 - count;
            depths_m(at.x, at.y) =
                std::min({depths_m(at.x, at.y), depths_m.clamped(at.x - way, at.y) + step_m.x,
                          depths_m.clamped(at.x, at.y - way) + step_m.y});
        });
    }
}

/// Lets the depths fall below 0 away from the water and from the map's edge, so that one of them tells how
/// far around it no wave stirs. A cell with water at any corner stays as it is.
void sink_inland(Grid<float>& depths_m, glm::vec2 step_m) {
    const GridRect whole{{0, 0}, depths_m.size()};
    Grid<float> inland_m(depths_m.size());
    GridRect{{1, 1}, depths_m.size() - 1}.for_each([&](glm::ivec2 at) {
        bool is_dry = true;
        GridRect{at - 1, at + 2}.for_each(
            [&](glm::ivec2 around) { is_dry = is_dry && depths_m(around.x, around.y) == 0; });
        if (is_dry) inland_m(at.x, at.y) = INFINITY;
    });
    limit_slopes(inland_m, step_m);
    whole.for_each([&](glm::ivec2 at) { depths_m(at.x, at.y) -= inland_m(at.x, at.y); });
}

}  // namespace

Bed::Bed(const World& world, double level_m)
    : origin_m(world.info().origin_m), extent_m(world.info().shape.extent_m()) {
    const GridShape& shape = world.info().shape;
    int level = 0;
    while (std::max(shape.width, shape.height) - 1 > max_bed_cells << level) ++level;
    spacing_m = shape.spacing_m * static_cast<double>(1 << level);
    HeightGrid heights = value_or_fail(world.read_grid(level));
    const Grid<std::int32_t> codes({heights.shape.width, heights.shape.height}, std::move(heights.codes));

    depths_m = Grid<float>(codes.size());
    GridRect{{0, 0}, codes.size()}.for_each([&](glm::ivec2 at) {
        // The least of the cells around, so that one with any land in it is calm throughout.
        std::int32_t highest = codes(at.x, at.y);
        GridRect{at - 1, at + 2}.for_each(
            [&](glm::ivec2 near) { highest = std::max(highest, codes.clamped(near.x, near.y)); });
        depths_m(at.x, at.y) =
            static_cast<float>(std::max(level_m - heights.offset_m - heights.step_m * highest, 0.0));
    });
    const glm::vec2 step_m = glm::vec2(spacing_m) * shader::bed_slope;
    limit_slopes(depths_m, step_m);
    sink_inland(depths_m, step_m);
}

}  // namespace talus
