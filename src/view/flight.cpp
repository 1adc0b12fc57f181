#include "talus/viewpoints.hpp"
#include "view/compass.hpp"
#include "view/overview.hpp"

namespace talus {

Result<std::vector<LookAt>> plan_flight(const World& world, int frame_count) {
    return guarded([&] {
        const Overview map(world);
        const auto position_m = [&](double degrees) {
            return map.extent_m() * (0.5 + 0.3 * compass_direction(degrees));
        };
        const double clearance_m = 0.005 * map.longer_side_m() + 0.1;
        std::vector<LookAt> frames;
        for (int frame = 0; frame < frame_count; ++frame) {
            const double degrees = 360.0 * frame / frame_count;
            glm::dvec3 eye_m = map.ground(position_m(degrees));
            // Climb for the ground ahead in good time, and come down as gently.
            for (int ahead = -30; ahead <= 30; ++ahead) {
                const double allowance_m = map.relief_m() * ahead * ahead / 900;
                eye_m.y = std::max(eye_m.y, map.rough_height_m(position_m(degrees + ahead)) - allowance_m);
            }
            eye_m.y += clearance_m;
            frames.push_back(map.placed({eye_m, eye_m + direction_at(degrees + 110, -10) * clearance_m}));
        }
        return frames;
    });
}

}  // namespace talus
