#include "query/queries.hpp"

namespace talus::query {

std::optional<Meeting> descend(Ground& ground, const GridRay& ray, Square square) {
    const GridSpace& space = ground.space();
    const glm::dvec3 slack(2 * space.margin, 0.5 + space.code_noise, 2 * space.margin);
    // First by its outline alone, which needs no tile.
    const glm::dvec3 first = glm::dvec3(square.at.x, 0, square.at.y) * square.size();
    const Box column{
        {first.x - slack.x, space.low.y - 1, first.z - slack.z},
        {first.x + square.size() + slack.x, space.high.y + 1, first.z + square.size() + slack.z}};
    if (ray.within(column).is_empty()) return std::nullopt;
    const std::optional<Box> box = ground.box(square);
    if (!box || ray.within({box->low - slack, box->high + slack}).is_empty()) return std::nullopt;

    if (square.size_log2 == ground.leaf_log2()) {
        const std::optional<Cell> cell = ground.leaf(square.at);
        return cell ? meet(ray, *cell, space) : std::nullopt;
    }
    const int nearest = (ray.step.x < 0 ? 1 : 0) | (ray.step.z < 0 ? 2 : 0);
    for (int quadrant = 0; quadrant < 4 && !ground.lacks_tile(); ++quadrant)
        if (const auto meeting = descend(ground, ray, square.child(quadrant ^ nearest))) return meeting;
    return std::nullopt;
}

RayHit cast_by_descent(Ground& ground, const GridRay& ray) {
    return ground.answer([&] {
        const std::optional<Meeting> meeting = descend(ground, ray, ground.root());
        return meeting ? ray.hit(*meeting, ground.space()) : RayHit{};
    });
}

}  // namespace talus::query
