#include "query/queries.hpp"

namespace talus::query {
namespace {

enum class Cover : std::uint8_t {
    none,
    ground,
    hole  ///< Only the height that is stored in a hole, which hides nothing itself.
};

/// What lies over a point of grid space, which is on the map but for rounding.
Cover cover_of(Ground& ground, glm::dvec3 point) {
    const glm::dvec2 cells = ground.space().cells;
    const glm::dvec2 place = glm::clamp(glm::dvec2(point.x, point.z), glm::dvec2(0), cells - 0x1p-20);
    // The ray did not read a tile that it passed over, so neither does this.
    const std::optional<Box> tile = ground.box({tile_log2, glm::ivec2(place) >> tile_log2});
    if (tile && point.y > tile->high.y) return Cover::none;
    if (const std::optional<Cell> cell = ground.leaf(place / Square{ground.leaf_log2(), {}}.size()))
        return point.y < cell->code_at(place) ? Cover::ground : Cover::none;
    return point.y < ground.stored_code(place) ? Cover::hole : Cover::none;
}

/// Whether `test` holds for any square of that size which the ray does not pass over or by.
bool any_reached(Ground& ground, const GridRay& ray, Square square, int size_log2, const auto& test) {
    const std::optional<Box> box = ground.box(square);
    if (!box) return false;
    const Stretch below_top = ray.within({{box->low.x, -INFINITY, box->low.z}, box->high});
    if (below_top.is_empty()) return false;
    if (square.size_log2 == size_log2) return test(square, below_top);
    for (int quadrant = 0; quadrant < 4 && !ground.lacks_tile(); ++quadrant)
        if (any_reached(ground, ray, square.child(quadrant), size_log2, test)) return true;
    return false;
}

/// For a ray that crosses no ground, and so is wholly above or below each cell. It stops once `take` is true
/// of a stretch that lies below one.
bool any_buried_stretch(Ground& ground, const GridRay& ray, const auto& take) {
    return any_reached(ground, ray, ground.root(), ground.leaf_log2(), [&](Square /*cell*/, Stretch stretch) {
        return cover_of(ground, ray.at((stretch.from + stretch.to) / 2)) == Cover::ground && take(stretch);
    });
}

/// Only a hole leads from the open air to below the ground. This rules that out at little cost.
bool may_enter_hole(Ground& ground, const GridRay& ray) {
    return ground.world().info().hole_count > 0 &&
           any_reached(ground, ray, ground.root(), tile_log2, [&](Square tile, Stretch /*stretch*/) {
               const HeldTiles::Entry* entry = ground.finest_tile(tile.at);
               return entry == nullptr || entry->has_holes;
           });
}

/// For a ray with one end under the ground: whether a hole parts what lies under the ground in two.
bool comes_out_on_the_way(Ground& ground, const GridRay& ray) {
    Stretch span{INFINITY, -INFINITY};
    double buried_m = 0;
    any_buried_stretch(ground, ray, [&](Stretch stretch) {
        span = {std::min(span.from, stretch.from), std::max(span.to, stretch.to)};
        buried_m += stretch.to - stretch.from;
        return false;
    });
    return span.to - span.from > buried_m + sight_margin_m;
}

/// All that passes under the ground, but for a line from the open air straight into a cave. An end that is
/// off the map counts where the line crosses the map's edge.
bool is_underground(Ground& ground, const Ray& ray) {
    const GridSpace& space = ground.space();
    const bool is_point = ray.max_distance_m < 0;
    const GridRay whole =
        GridRay::through(space.from_host(ray.origin_m + glm::dvec3(0, is_point ? 2 * sight_margin_m : 0, 0)),
                         unit_direction(ray.direction).value_or(glm::dvec3(0)) * space.per_m,
                         is_point ? 0 : ray.max_distance_m);
    const Stretch over_map =
        whole.within({{space.low.x, -INFINITY, space.low.z}, {space.high.x, INFINITY, space.high.z}});
    if (over_map.is_empty()) return false;
    const Cover first = cover_of(ground, whole.at(over_map.from));
    if (first == Cover::none && ground.world().info().hole_count == 0) return false;
    const Cover last = cover_of(ground, whole.at(over_map.to));
    const bool has_open_end = first == Cover::none || last == Cover::none;
    if (has_open_end && !may_enter_hole(ground, whole)) return false;
    if (first == Cover::ground || last == Cover::ground)
        return !has_open_end || comes_out_on_the_way(ground, whole);
    return any_buried_stretch(ground, whole, [](Stretch /*stretch*/) { return true; });
}

}  // namespace

Ray ray_along(const SightLine& line) {
    // Rounding grows with the distance of a ray's origin.
    const bool is_turned = !is_near_enough(line.from_m);
    const glm::dvec3 from_m = is_turned ? line.to_m : line.from_m;
    const glm::dvec3 run_m = (is_turned ? line.from_m : line.to_m) - from_m;
    if (run_m == glm::dvec3(0)) return {.origin_m = from_m, .max_distance_m = -2 * sight_margin_m};
    const glm::dvec3 direction = unit_direction(run_m).value_or(glm::dvec3(NAN));
    return {from_m + direction * sight_margin_m, run_m, glm::dot(run_m, direction) - 2 * sight_margin_m};
}

Sight sight_from(Ground& ground, const Ray& ray, const RayHit& hit) {
    if (!is_valid({ray.origin_m, ray.direction})) return {Outcome::invalid};
    if (hit.outcome != Outcome::miss) return {hit.outcome, hit.is_exact};
    Sight sight = ground.answer(
        [&] { return Sight{is_underground(ground, ray) ? Outcome::underground : Outcome::miss}; });
    sight.is_exact = sight.is_exact && hit.is_exact;
    return sight;
}

}  // namespace talus::query
