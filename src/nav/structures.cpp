#include "nav/structures.hpp"

#include "core/failure.hpp"
#include "nav/plane.hpp"

namespace talus::nav {
namespace {

constexpr double max_structure_m = 1e5;

void include(PlacedStructure& placed, glm::dvec3 point_m) {
    if (!std::isfinite(point_m.x + point_m.y + point_m.z))
        fail("a structure reaches {}, {}, {}, which is not finite", point_m.x, point_m.y, point_m.z);
    placed.low_m = glm::min(placed.low_m, point_m);
    placed.high_m = glm::max(placed.high_m, point_m);
}

void check_length(const char* name, double length_m) {
    if (std::isnan(length_m) || length_m <= 0) fail("{} is {}; it must be over 0", name, length_m);
}

void measure(PlacedStructure& placed, const Building& building) {
    if (building.triangles.empty() || building.triangles.size() > max_building_triangles)
        fail("a building has {} triangles; it must have from 1 to {}", building.triangles.size(),
             max_building_triangles);
    for (const std::array<std::uint32_t, 3>& triangle : building.triangles)
        for (const std::uint32_t vertex : triangle) {
            if (vertex >= building.vertices_m.size())
                fail("a building names vertex {}, and has only {}", vertex, building.vertices_m.size());
            include(placed, building.vertices_m[vertex]);
        }
}

void measure(PlacedStructure& placed, BoxObstacle& box) {
    for (const int axis : {0, 1, 2}) check_length("a side of a box", box.size_m[axis]);
    const double length = std::hypot(box.along.x, box.along.y);
    check_length("the length of a box's direction", length);
    box.along /= length;
    const glm::dvec2 lean = glm::abs(box.along);
    const glm::dvec3 size_m(lean.x * box.size_m.x + lean.y * box.size_m.z, box.size_m.y,
                            lean.y * box.size_m.x + lean.x * box.size_m.z);
    include(placed, box.centre_m - size_m / 2.0);
    include(placed, box.centre_m + size_m / 2.0);
}

void measure(PlacedStructure& placed, const CylinderObstacle& cylinder) {
    check_length("a cylinder's radius", cylinder.radius_m);
    check_length("a cylinder's height", cylinder.height_m);
    include(placed, cylinder.base_m - glm::dvec3(cylinder.radius_m, 0, cylinder.radius_m));
    include(placed, cylinder.base_m + glm::dvec3(cylinder.radius_m, cylinder.height_m, cylinder.radius_m));
}

}  // namespace

PlacedStructure::PlacedStructure(Structure given, const Layout& layout) : shape(std::move(given)) {
    std::visit([&](auto& kind) { measure(*this, kind); }, shape);
    const glm::dvec3 size_m = high_m - low_m;
    if (const double widest_m = std::max({size_m.x, size_m.y, size_m.z}); widest_m > max_structure_m)
        fail("a structure is {} m across; the most is {}", widest_m, max_structure_m);
    const Region footprint{from_above(low_m), from_above(high_m)};
    if (layout.tiles_in(footprint).is_empty() ||
        std::abs(low_m.y - layout.info.origin_m.y) > 2 * max_height_m)
        fail("the structure at {}, {}, {} is off the map", low_m.x, low_m.y, low_m.z);
    tiles = layout.tiles_changed_by(footprint);
}

bool PlacedStructure::covers(glm::dvec2 centre_m, glm::dvec2 half_m) const {
    const glm::dvec2 offset_m = centre_m - from_above(low_m + high_m) / 2.0;
    const glm::dvec2 gap_m = glm::max(glm::abs(offset_m) - half_m, 0.0);
    if (const auto* cylinder = std::get_if<CylinderObstacle>(&shape))
        return glm::length(gap_m) < cylinder->radius_m;

    // Two rectangles overlap unless a side of one parts them.
    const auto& box = std::get<BoxObstacle>(shape);
    const auto overlaps_along = [&](glm::dvec2 axis, double side_m) {
        return std::abs(glm::dot(offset_m, axis)) < side_m / 2 + glm::dot(half_m, glm::abs(axis));
    };
    const glm::dvec2 reach_m = from_above(high_m - low_m) / 2.0;
    return gap_m.x < reach_m.x && gap_m.y < reach_m.y && overlaps_along(box.along, box.size_m.x) &&
           overlaps_along({-box.along.y, box.along.x}, box.size_m.z);
}

}  // namespace talus::nav
