// Detail displacement is part of the surface, so the promise holds for it too.
#include <algorithm>

#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "support/appearances.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

World bare_slopes() {
    return make_world({270, 140, {2, 2}}, rough_hills(60));
}

class Displaced : public testing::TestWithParam<Path> {};

TEST_P(Displaced, GroundKeepsTheBound) {
    const World world = covered(bare_slopes(), stony_slopes());
    const vulkan::RendererSettings settings{.path = GetParam(),
                                            .detail = {.morph = GetParam() == Path::grid}};
    EXPECT_EQ(is_thorough() ? expect_bound(world, settings, 60, {640, 360})
                            : expect_bound(world, settings, 5, {160, 90}),
              0);
}

INSTANTIATE_TEST_SUITE_P(Paths, Displaced, testing::ValuesIn(all_paths), testing::PrintToStringParamName());

TEST(DisplacedGround, IsRealGeometryNearByAndCostsNothingFarAway) {
    const World bare = bare_slopes();
    const World world = covered(bare, stony_slopes());
    vulkan::Offscreen with = make_offscreen(world);
    vulkan::Offscreen without = make_offscreen(bare);
    const Camera near = camera_at(above(world, {300, 100}, 1.7), above(world, {310, 110}, 0), 60, {160, 90});
    const Checker checker = must(Checker::create(world));
    EXPECT_TRUE(must(checker.check(near, must(with.render(near, plain)).distance_m, 1)).passed());
    EXPECT_GT(must(checker.check(near, must(without.render(near, plain)).distance_m, 1)).failed_pixels, 1000);

    const Camera far = from_above(world, 900, {160, 90});
    const Picture picture = must(with.render(far, plain));
    EXPECT_TRUE(must(checker.check(far, picture.distance_m, 1)).passed());
    EXPECT_LE(picture.statistics.triangles, 2 * must(without.measure(far, plain)).triangles);
}

TEST(DisplacedGround, CostsTrianglesForItsRealErrorAndNotForItsRange) {
    const auto triangles_with_bumps_every = [](double size_m) {
        AppearanceSettings settings = stony_slopes();
        settings.layers = {{.style = {.size_m = size_m, .displacement_m = 2, .shuffle = false},
                            .height = make_bitmap<std::uint16_t>({16, 16}, 1, [](int x, int z, int) {
                                return 0.5 + 0.5 * std::sin(x * 0.3927) * std::sin(z * 0.3927);
                            })}};
        const World world = covered(make_world({257, 257}, [](int, int) { return 0.0; }), settings);
        const Camera camera = camera_at({128, 6, 20}, {128, 0, 60}, 30, {160, 90});
        const Picture picture = must(make_offscreen(world).render(camera, plain));
        EXPECT_TRUE(must(must(Checker::create(world)).check(camera, picture.distance_m, 1)).passed());
        return picture.statistics.triangles;
    };
    EXPECT_LT(5 * triangles_with_bumps_every(100), triangles_with_bumps_every(2));
}

TEST(DisplacedGround, FadesOutFromTheCameraThatSelects) {
    const World world = covered(bare_slopes(), stony_slopes());
    const Camera camera = camera_at(above(world, {300, 100}, 8), above(world, {330, 110}, 0), 60, {160, 90});
    vulkan::Offscreen offscreen = make_offscreen(world, {.occlusion_culling = false});
    const Picture live = must(offscreen.render(camera, plain));
    offscreen.set_selection_camera(camera);
    EXPECT_TRUE(must(offscreen.render(camera, plain)).distance_m == live.distance_m);
}

TEST(DisplacedGround, HasNoCrackUnderABudgetOrWhileItsTilesArrive) {
    const World world = covered(bare_slopes(), stony_slopes());
    const Camera down = from_above(world, above(world, world.info().centre_m(), 12).y, {160, 90});
    vulkan::Offscreen offscreen =
        make_offscreen(world, {.loading = Loading::background, .max_uploads_per_frame = 1});
    const auto is_whole = [&] {
        const Picture picture = must(offscreen.render(down, plain));
        EXPECT_EQ(std::ranges::count(picture.distance_m, 0.0f), 0);
        return picture.statistics.bound_met;
    };
    int frames = 1;
    while (!is_whole() && frames < 5000) ++frames;
    EXPECT_GT(frames, 1);
    EXPECT_TRUE(is_whole());
    must(offscreen.change({.detail = {.max_triangles = 2000}}));
    EXPECT_FALSE(is_whole());
}

TEST(DisplacedGround, IsDrawnByTheFactorRulesToo) {
    AppearanceSettings settings = stony_slopes();
    settings.layers = {{.style = {.displacement_m = 2},
                        .height = make_bitmap<std::uint16_t>({1, 1}, 1, [](int, int, int) { return 1; })}};
    const World world = covered(make_world({65, 65}, [](int, int) { return 0.0; }), settings);
    const Camera camera = from_above(world, 20, {64, 64});
    const Picture picture =
        must(make_offscreen(world, {.detail = {.lod = Lod::fixed}}).render(camera, plain));
    EXPECT_NEAR(point_at(camera, picture, {20, 40}).y, 1, 1e-3);
}

}  // namespace
}  // namespace talus::test
