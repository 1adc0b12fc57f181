#include <glm/geometric.hpp>

#include "core/jobs.hpp"
#include "talus/viewpoints.hpp"
#include "terrain/stream/world_data.hpp"
#include "view/compass.hpp"
#include "view/overview.hpp"

namespace talus {
namespace {

constexpr double pitch_degrees = -13;
constexpr int places_per_side = 7;
constexpr int headings = 12;

/// What one vertical slice of a candidate's picture shows.
struct Slice {
    double relief = 0;      // Visible rise of the ground, as an angle.
    double ground_top = 0;  // The tangent of the angle at which the ground meets the sky.
};

Slice look_along(const Overview& map, glm::dvec3 eye_m, glm::dvec2 direction) {
    constexpr double bottom_of_picture = -0.9;
    const double step_m = map.longer_side_m() / 160;
    Slice slice{.ground_top = bottom_of_picture};
    double height_before_m = map.rough_height_m({eye_m.x, eye_m.z});
    for (int step = 1;; ++step) {
        const double distance_m = step * step_m;
        const glm::dvec2 position_m = glm::dvec2(eye_m.x, eye_m.z) + direction * distance_m;
        if (map.clamp(position_m) != position_m) return slice;
        const double height_m = map.rough_height_m(position_m);
        const double tangent = (height_m - eye_m.y) / distance_m;
        if (tangent > slice.ground_top) {
            // Ground very near the eye shows its samples, so it counts for no more than that further off.
            slice.relief += std::abs(height_m - height_before_m) / std::max(distance_m, 55 * step_m);
            slice.ground_top = tangent;
        }
        height_before_m = height_m;
    }
}

double score(const Overview& map, glm::dvec3 eye_m, double azimuth_degrees, const Look& look) {
    double relief = 0;
    double penalty = 0;
    for (int column = -4; column <= 4; ++column) {
        const Slice slice = look_along(map, eye_m, compass_direction(azimuth_degrees + 11 * column));
        relief += slice.relief;
        // Below the horizon the map's edge shows, and far above it the ground crowds out the sky.
        penalty += 0.7 * std::max(-slice.ground_top, 0.0) + 2 * std::max(slice.ground_top - 0.1, 0.0);
    }
    // Light from the side shows the shape of the ground; from behind the camera or ahead it flattens it.
    const double side_light = std::abs(std::sin(glm::radians(azimuth_degrees - look.sun_azimuth_degrees)));
    return (relief + 0.01) * (0.5 + side_light) * std::exp(-penalty);
}

/// A long, thin map is only a line unless it is seen from near by.
LookAt along_strip(const Overview& map) {
    const double width_m = std::min(map.extent_m().x, map.extent_m().y);
    const glm::dvec2 along = map.extent_m().x > width_m ? glm::dvec2(1, 0) : glm::dvec2(0, 1);
    const glm::dvec3 target_m = map.ground(map.extent_m() / 2.0);
    const glm::dvec3 behind_m = map.ground(map.extent_m() / 2.0 - 2 * width_m * along);
    return {{behind_m.x, std::max(behind_m.y, target_m.y) + std::max(width_m, 0.1), behind_m.z}, target_m};
}

}  // namespace

Result<LookAt> pick_viewpoint(const World& world, const Look& look) {
    return guarded([&] {
        value_or_fail(validate(look));
        const Overview map(world);
        if (map.longer_side_m() > 10 * std::min(map.extent_m().x, map.extent_m().y))
            return map.placed(along_strip(map));
        const double clearance_m = std::max(0.02 * map.longer_side_m(), 0.1);
        struct Candidate {
            glm::dvec3 eye_m;
            double azimuth_degrees;
            double score;
        };
        std::vector<Candidate> candidates(std::size_t{places_per_side} * places_per_side * headings);
        parallel_for(world.data().jobs(), static_cast<int>(candidates.size()), [&](int index) {
            const int place = index / headings;
            const glm::dvec2 at = map.extent_m() *
                                  (glm::dvec2(place % places_per_side, place / places_per_side) + 0.5) /
                                  double{places_per_side};
            const double altitude_m =
                std::max(map.rough_height_m(at), world.info().min_m + 0.75 * map.relief_m()) + clearance_m;
            const glm::dvec3 eye_m(at.x, altitude_m, at.y);
            const double azimuth_degrees = (index % headings) * 360.0 / headings;
            candidates[index] = {eye_m, azimuth_degrees, score(map, eye_m, azimuth_degrees, look)};
        });

        Candidate best = *std::ranges::max_element(candidates, {}, &Candidate::score);

        best.eye_m.y = std::max(best.eye_m.y, map.ground({best.eye_m.x, best.eye_m.z}).y + clearance_m);
        const glm::dvec3 ahead =
            direction_at(best.azimuth_degrees, pitch_degrees) * (map.longer_side_m() / 4);
        return map.placed({.eye_m = best.eye_m, .target_m = best.eye_m + ahead});
    });
}

}  // namespace talus
