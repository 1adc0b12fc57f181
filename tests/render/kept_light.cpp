#include "render/kept_light.hpp"

#include <random>

#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "support/appearances.hpp"
#include "support/waiting.hpp"
#include "view/compass.hpp"

namespace talus::test {

void expect_kept_light_as_fresh(const std::function<BasicOffscreen(const LiveWorld&)>& make) {
    LiveWorld world(covered(make_world({530, 200, {2, 2}}, rough_hills(90)), stony_slopes()));
    BasicOffscreen offscreen = make(world);

    std::mt19937 random(3);
    const auto up_to = [&](double most) { return most * static_cast<double>(random() % 1000) / 1000; };
    glm::dvec2 place_m(500, 200);
    double clearance_m = 2;
    double heading_degrees = 40;
    Look look{.sun_azimuth_degrees = 100, .sun_elevation_degrees = 9, .show = Show::shadow};
    Look shadowless = look;
    shadowless.shadows = false;
    int partly_kept_frames = 0;
    int partial_frames = 0;
    for (int step = 0; step < (is_thorough() ? 400 : 10); ++step) {
        const int event = step % 10;
        if (event == 2) {
            look.sun_azimuth_degrees += up_to(2);
        } else if (event == 4) {
            look.sun_elevation_degrees = 4 + up_to(12);
        } else if (event == 6) {
            must(world.apply(Crater{place_m + 12.0 * compass_direction(heading_degrees), 8, 3}));
        } else if (event == 8) {
            place_m = {100 + up_to(850), 100 + up_to(200)};
            clearance_m = 2 + std::pow(up_to(3), 5);
        } else {
            place_m += up_to(1.7) * compass_direction(heading_degrees);
            heading_degrees += up_to(2);
        }
        const glm::dvec3 eye_m = above(world.now(), place_m, clearance_m);
        const Camera camera = camera_at(eye_m, eye_m + direction_at(heading_degrees, -20), 60, {48, 27});

        Picture kept;
        wait_until("the frame is complete", [&] {
            kept = must(offscreen.render(camera, look));
            partial_frames += kept.statistics.missing_tiles.needed > 0 ? 1 : 0;
            return kept.statistics.missing_tiles.needed == 0;
        });
        // A frame that has no shadows keeps none.
        must(offscreen.measure(camera, shadowless));
        const Picture fresh = must(offscreen.render(camera, look));
        EXPECT_TRUE(kept.color == fresh.color) << "step " << step;
        EXPECT_GE(fresh.statistics.swept_cascades, is_thorough() ? 2 : 3);
        const int swept = kept.statistics.swept_cascades;
        partly_kept_frames += swept > 0 && swept < fresh.statistics.swept_cascades ? 1 : 0;
    }
    EXPECT_GT(partly_kept_frames, 2);
    EXPECT_GT(partial_frames, 1);
}

}  // namespace talus::test
