#include "scene.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "view/compass.hpp"

namespace talus::compare {
namespace {

constexpr double canyon_side_m = 61'440;

}  // namespace

std::vector<NamedCamera> benchmark_views(glm::ivec2 size_px) {
    const auto towards_centre = [&](glm::dvec3 eye_m, double target_height_m) {
        return value_or_fail(make_camera({.eye_m = eye_m,
                                          .target_m = {canyon_side_m / 2, target_height_m, canyon_side_m / 2},
                                          .fov_degrees = 60,
                                          .size_px = size_px}));
    };
    return {{"rim", towards_centre({23'100, 1830, 40'800}, 1830)},
            {"aerial", towards_centre({6144, 10'496, 55'296}, 577)},
            {"plateau", towards_centre({13'230, 1887, 48'000}, 1887)}};
}

bool suits_views(const WorldInfo& world) {
    return world.shape.extent_m() == glm::dvec2(canyon_side_m);
}

glm::vec3 to_sun() {
    return direction_at(plain_look.sun_azimuth_degrees, plain_look.sun_elevation_degrees);
}

Grid<float> read_heights_m(const World& world) {
    const HeightGrid grid = value_or_fail(world.read_grid());
    Grid<float> heights_m({grid.shape.width, grid.shape.height});
    std::ranges::transform(grid.codes, heights_m.values().begin(), [&](std::int32_t code) {
        return static_cast<float>(grid.offset_m + grid.step_m * code);
    });
    return heights_m;
}

}  // namespace talus::compare
