#include "query/queries.hpp"

namespace talus::query {
namespace {

struct Spot {
    glm::dvec2 place;
    Cell cell;
};

std::optional<Spot> spot_at(Ground& ground, glm::dvec2 position_m) {
    const GridSpace& space = ground.space();
    const bool is_on_map = position_m.x >= space.first_m.x && position_m.x <= space.last_m.x &&
                           position_m.y >= space.first_m.y && position_m.y <= space.last_m.y;
    if (!is_on_map) return std::nullopt;
    // A true division, to put a point on the side of a hole in the same cell as `World` does.
    const glm::dvec2 cells = space.cells;
    const glm::dvec2 place =
        glm::min((position_m - space.first_m) / glm::dvec2(space.unit_m.x, space.unit_m.z), cells);
    const double leaves_a_cell = Square{-ground.leaf_log2(), {}}.size();
    const std::optional<Cell> cell = ground.leaf(glm::min(place, cells - 0x1p-20) * leaves_a_cell);
    if (!cell) return std::nullopt;
    return Spot{place, *cell};
}

GroundHeight height_of(Ground& ground, const Spot& spot) {
    const GridSpace& space = ground.space();
    return {.height_m = space.corner_m.y + space.unit_m.y * spot.cell.code_at(spot.place),
            .outcome = Outcome::hit,
            .is_filled = ground.is_filled(spot.place)};
}

GroundPoint layered(Ground& ground, glm::dvec2 place, GroundHeight height, glm::dvec3 normal) {
    const std::optional<int> layer = ground.layer(place);
    height.is_exact = layer.has_value();
    return {height, normal, layer.value_or(-1)};
}

}  // namespace

GroundHeight height_at(Ground& ground, glm::dvec2 position_m) {
    return ground.answer([&] {
        const std::optional<Spot> spot = spot_at(ground, position_m);
        return spot ? height_of(ground, *spot) : GroundHeight{};
    });
}

GroundPoint point_at(Ground& ground, glm::dvec2 position_m) {
    return ground.answer([&] {
        const std::optional<Spot> spot = spot_at(ground, position_m);
        if (!spot) return GroundPoint{};
        return layered(ground, spot->place, height_of(ground, *spot),
                       ground.space().normal(spot->cell.slope_at(spot->place)));
    });
}

GroundPoint with_layer(Ground& ground, glm::dvec2 place, GroundHeight height, glm::dvec3 normal) {
    return ground.answer([&] { return layered(ground, place, height, normal); });
}

}  // namespace talus::query
