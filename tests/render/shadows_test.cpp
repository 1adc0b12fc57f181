#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "render/kept_light.hpp"
#include "support/appearances.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

Look shadows_under(double azimuth_degrees, double elevation_degrees) {
    return {.sun_azimuth_degrees = azimuth_degrees,
            .sun_elevation_degrees = elevation_degrees,
            .show = Show::shadow};
}

int darkened_pixels(const Picture& picture) {
    int count = 0;
    for_each_drawn(picture,
                   [&](glm::ivec2, std::size_t index) { count += picture.color[4 * index] < 255 ? 1 : 0; });
    return count;
}

TEST(Shadows, AgreeWithRaysToTheSunFromLowToHigh) {
    const World world = hills();
    const Checker checker = must(Checker::create(world));
    vulkan::Offscreen offscreen = make_offscreen(world);
    std::int64_t shadowed_pixels = 0;
    for (const double clearance_m : {2.0, 300.0}) {
        const Camera camera = camera_at(above(world, {700, 900}, clearance_m), {2000, 150, 1800});
        for (const double elevation_degrees : {3, 10, 25, 60}) {
            const Look look = shadows_under(37 * elevation_degrees, elevation_degrees);
            const ShadowReport report =
                must(checker.check_shadows(camera, must(offscreen.render(camera, look)), look));
            EXPECT_GE(report.agreement(), 0.98) << clearance_m << " m, " << elevation_degrees << " degrees";
            shadowed_pixels += report.shadowed_pixels;
        }
    }
    EXPECT_GT(shadowed_pixels, 50'000);
}

TEST(Shadows, LeaveASmoothSlopeThatFacesTheSunWhollyLit) {
    // It falls ever more gently to the west.
    const World world = make_world({600, 531, {7, 9}}, [](int x, int) { return 0.1 * x + 0.001 * x * x; });
    vulkan::Offscreen offscreen = make_offscreen(world, {.pixel_error = 4});
    for (const double clearance_m : {1.7, 2000.0}) {
        const Camera camera = camera_at(above(world, {300, 400}, clearance_m), above(world, {3000, 3000}, 0));
        for (const double azimuth_degrees : {270, 215})
            EXPECT_EQ(darkened_pixels(must(offscreen.render(camera, shadows_under(azimuth_degrees, 3)))), 0)
                << clearance_m;
    }
}

TEST(Shadows, FallFromAMountainFarBehindTheCameraUnlessCastingIsOff) {
    // A ridge 1,000 m high at x = 2 km, whose shadow ends 11,430 m further east under a sun at 5 degrees.
    const World world = make_world({801, 301, {20, 20}},
                                   [](int x, int) { return std::max(1000 - 40.0 * std::abs(x - 100), 0.0); });
    const Camera camera = camera_at({12'000, 300, 3000}, {13'400, 0, 3000});
    vulkan::Offscreen offscreen = make_offscreen(world);
    Look look = shadows_under(270, 5);
    const Picture picture = must(offscreen.render(camera, look));
    int in_penumbra = 0;
    for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
        const double ridge_degrees =
            glm::degrees(std::atan(1000 / (point_at(camera, picture, pixel).x - 2000)));
        const double sun = std::clamp(0.5 + (5 - ridge_degrees) / 0.54, 0.0, 1.0);
        in_penumbra += sun > 0.2 && sun < 0.8 ? 1 : 0;
        if (std::abs(point_at(camera, picture, pixel).z - 3000) < 2000) {
            ASSERT_NEAR(picture.color[4 * index] / 255.0, sun, 0.5);
        }
    });
    EXPECT_GT(in_penumbra, 1000);
    look.shadows = false;
    EXPECT_EQ(darkened_pixels(must(offscreen.render(camera, look))), 0);
}

TEST(KeptLight, IsThatOfAFreshView) {
    expect_kept_light_as_fresh([](const LiveWorld& world) {
        return must(vulkan::Offscreen::create(
            world, {.renderer = {.loading = Loading::background, .max_uploads_per_frame = 4},
                    .validate = !is_thorough()}));
    });
}

TEST(KeptLight, HasTheSkyOfEachSun) {
    const World world = make_world({9, 9}, [](int, int) { return 0.0; });
    vulkan::Offscreen offscreen = make_offscreen(world, {.detail = {.shading_cost = ShadingCost::low}});
    const Camera camera = camera_at({4, 1, 4}, {5, 2, 4}, 60, {16, 9});
    const auto sky_under = [&](double elevation_degrees) {
        return must(offscreen.render(camera, {.sun_elevation_degrees = elevation_degrees})).color;
    };
    const auto first = sky_under(40);
    EXPECT_EQ(sky_under(40), first);
    must(offscreen.measure(camera, plain));
    EXPECT_NE(sky_under(3), first);
    EXPECT_EQ(sky_under(40), first);
}

TEST(KeptLight, IsAllThereIsForAStillCameraAndMostForAWalk) {
    const World world = hills();
    vulkan::Offscreen offscreen = make_offscreen(world);
    Look look = shadows_under(100, 9);
    const auto swept_after = [&](double walked_m) {
        const glm::dvec3 eye_m = above(world, {1500 + walked_m, 1400}, 2);
        return must(offscreen.measure(camera_at(eye_m, eye_m + glm::dvec3(1, 0, 0), 60, {32, 18}), look))
            .swept_cascades;
    };
    const int all = swept_after(0);
    EXPECT_GE(all, 5);
    EXPECT_EQ(swept_after(0), 0);
    int swept = 0;
    for (int frame = 1; frame <= 30; ++frame) swept += swept_after(0.1 * frame);
    EXPECT_GT(swept, 0);
    EXPECT_LE(swept, all);

    look.sun_elevation_degrees += 0.01;
    EXPECT_FALSE(offscreen.measure({.size_px = {0, 0}}, look));
    EXPECT_EQ(swept_after(3), all);
}

TEST(Shadows, AreCastByDisplacement) {
    AppearanceSettings settings = stony_slopes();
    settings.layers.erase(settings.layers.begin());
    const World world = covered(make_world({100, 100, {2, 2}}, [](int, int) { return 0.0; }), settings);
    const Camera camera = camera_at({100, 4, 100}, {103, 0, 101});
    const Look look = shadows_under(160, 3);
    const ShadowReport report =
        must(must(Checker::create(world))
                 .check_shadows(camera, must(make_offscreen(world).render(camera, look)), look));
    EXPECT_GT(report.shadowed_pixels, report.ground_pixels / 5);
    EXPECT_GE(report.agreement(), 0.95);
}

TEST(Shadows, FallFromDisplacementBehindTheCameraAndNotFromTheEdgeOfItsTiles) {
    // The ground is lowered by 1 m, but for a ridge at x = 120 that stands 2 m above that.
    const auto ridge =
        make_bitmap<std::uint16_t>({256, 1}, 1, [](int x, int, int) { return x >= 118 && x < 122; });
    const World world = covered(
        make_world({257, 201}, [](int, int) { return 0.0; }),
        {.layers = {{.style = {.size_m = 256, .displacement_m = 2, .shuffle = false}, .height = ridge}}});
    const Camera camera = camera_at({131, 3, 100}, {145, -1, 100}, 60, {160, 90});
    const Look look = shadows_under(270, 6);
    const ShadowReport report =
        must(must(Checker::create(world))
                 .check_shadows(camera, must(make_offscreen(world).render(camera, look)), look));
    EXPECT_GT(report.shadowed_pixels, report.ground_pixels / 4);
    EXPECT_GE(report.agreement(), 0.97);
}

}  // namespace
}  // namespace talus::test
