// The promise: every pixel within the error, and no crack.
#include <algorithm>

#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "support/appearances.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

class Bound : public testing::TestWithParam<Path> {};

ErrorReport report_on(const World& world, const Camera& camera, const Picture& picture, double error_px) {
    return must(must(Checker::create(world)).check(camera, picture.distance_m, error_px));
}

World hard_world(const std::string& name) {
    const std::vector<NamedTerrain> terrains = hard_terrains();
    const NamedTerrain& terrain = *std::ranges::find(terrains, name, &NamedTerrain::name);
    return make_world(terrain.shape, terrain.height_m);
}

TEST_P(Bound, HoldsOnHardTerrains) {
    for (const auto& [name, shape, height_m] : hard_terrains()) {
        SCOPED_TRACE(name);
        const World world = make_world(shape, height_m);
        const vulkan::RendererSettings settings{.path = GetParam()};
        const int unmet_views = is_thorough() ? expect_bound(world, settings, 120, {640, 360}) +
                                                    expect_bound(world, settings, 8, {3840, 2160})
                                              : expect_bound(world, settings, 8, {240, 135});
        RecordProperty(name + "_unmet_views", unmet_views);
        EXPECT_LE(unmet_views, allowed_unmet_views(world));
    }
}

TEST_P(Bound, HoldsOnTheSliversOfASheerWall) {
    const World world = hard_world("sheer_cliffs");
    for (const Shading shading : {Shading::deferred, Shading::forward}) {
        if (shading == Shading::forward && GetParam() == Path::compute) continue;
        vulkan::Offscreen offscreen = make_offscreen(world, {.path = GetParam(), .shading = shading});
        const Camera camera = camera_at({146.98, 118.1, 163.04}, {146.98, 0, 163.04}, 80, {640, 360});
        const Picture picture = must(offscreen.render(camera, plain));
        EXPECT_TRUE(picture.statistics.bound_met);
        EXPECT_EQ(report_on(world, camera, picture, 1).failed_pixels, 0);
    }
}

TEST_P(Bound, HoldsWhereOnePatchFillsThePicture) {
    const World world = make_world({257, 257}, [](int, int) { return 0.0; });
    const Camera camera = camera_at({128, 230, 128}, {128, 0, 128}, 60, {900, 900});
    const Picture picture = must(make_offscreen(world, {.path = GetParam()}).render(camera, plain));
    EXPECT_EQ(picture.statistics.triangles, 128);
    EXPECT_EQ(report_on(world, camera, picture, 1).failed_pixels, 0);
}

TEST_P(Bound, HoldsAt3840By2160) {
    const World world = hills();
    Camera camera = camera_at(above(world, {200, 300}, 60), {2000, 400, 2000}, 60, {3840, 2160});
    if (GetParam() != Path::compute && !is_thorough()) {
        // The middle third, where the horizon is.
        camera.size_px.y = 720;
        camera.centre_px.y = 360;
    }
    const Picture picture = must(make_offscreen(world, {.path = GetParam()}).render(camera, plain));
    EXPECT_TRUE(picture.statistics.bound_met);
    EXPECT_EQ(report_on(world, camera, picture, 1).failed_pixels, 0);
}

TEST_P(Bound, HoldsForARolledOffCentrePinholeThatAlmostTouchesTheGround) {
    const World world = hills();
    vulkan::Offscreen offscreen = make_offscreen(world, {.path = GetParam()});
    for (const double clearance_m : {0.02, 0.06, 0.3}) {
        const glm::dvec3 eye_m = above(world, {1234.5, 987.6}, clearance_m);
        Camera camera = must(make_camera({eye_m, eye_m + glm::dvec3(3, -1, 2), {0.5, 1, 0}, 60, {321, 179}}));
        camera.focal_px = {140, 190};
        camera.centre_px = {40.25, 130.5};
        const ErrorReport report = report_on(world, camera, must(offscreen.render(camera, plain)), 1);
        EXPECT_EQ(report.failed_pixels, 0) << clearance_m;
        EXPECT_GT(report.drawn_pixels - report.exempt_pixels, 5000) << clearance_m;
    }
}

TEST_P(Bound, IsRelaxedEvenlyAndReportedWhenTilesDoNotFit) {
    const World world = make_world({1300, 1300, {4, 4}}, rough_hills(900));
    vulkan::Offscreen offscreen =
        make_offscreen(world, {.pixel_error = 0.2, .memory_bytes = min_memory_bytes, .path = GetParam()});
    const Camera camera = camera_at({2600, 4000, 5200}, {2600, 0, 2600});
    const Picture picture = must(offscreen.render(camera, plain));
    EXPECT_FALSE(picture.statistics.bound_met);
    EXPECT_GT(picture.statistics.selected_error_px, 0.2);
    EXPECT_EQ(report_on(world, camera, picture, picture.statistics.selected_error_px).failed_pixels, 0);
}

INSTANTIATE_TEST_SUITE_P(Paths, Bound, testing::ValuesIn(all_paths), testing::PrintToStringParamName());

TEST(ForwardShading, KeepsTheBound) {
    for (const Path path : {Path::grid, Path::tessellation})
        EXPECT_EQ(expect_bound(hills(), {.path = path, .shading = Shading::forward}, 8, small_px), 0);
}

TEST(AnEyeUnderTheGround, IsPromisedNothing) {
    for (const World& world :
         {hills(), covered(make_world({270, 140, {2, 2}}, rough_hills(60)), stony_slopes())}) {
        vulkan::Offscreen offscreen = make_offscreen(world);
        expect_bound_only_above_ground(
            world, [&](const Camera& camera) { return must(offscreen.render(camera, plain)); });
        const Camera off_the_map =
            camera_at({-50, world.info().min_m - 10, 100}, {100, 0, 100}, 60, {32, 18});
        EXPECT_TRUE(must(offscreen.measure(off_the_map, plain)).bound_met);
    }
}

TEST(Detail, GoesToCliffsAndNotToPlains) {
    const Camera camera = camera_at({1280, 2500, 3500}, {1280, 0, 1280});
    const auto triangles = [&](const HeightFunction& height_m, double error_px) {
        const World world = make_world({257, 257, {10, 10}}, height_m);
        return must(make_offscreen(world, {.pixel_error = error_px}).measure(camera, plain)).triangles;
    };
    const HeightFunction cliff = [](int x, int z) { return x + z / 3 > 150 ? 300.0 : 0.0; };
    // One patch and its rim.
    EXPECT_EQ(triangles([](int x, int z) { return 0.5 * x + 0.25 * z; }, 1), 2 * 128);
    EXPECT_GT(triangles(cliff, 1), 50 * 128);
    EXPECT_GT(triangles(rough_hills(400), 1), 3 * triangles(rough_hills(400), 4));
}

TEST(Detail, LeavesOutWhatIsBehindTheCamera) {
    const Camera away = camera_at({-100, 500, 1400}, {-200, 500, 1400});
    EXPECT_EQ(must(make_offscreen(hills()).measure(away, plain)).triangles, 0);
}

}  // namespace
}  // namespace talus::test
