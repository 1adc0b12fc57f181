#include <random>

#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "talus/check.hpp"
#include "view/compass.hpp"

namespace talus::test {
namespace {

bool is_quarried(int x, int z) {
    return std::hypot(x - 240, z - 150) < 40 || (x > 60 && x < 64 && z > 20 && z < 200);
}

/// From straight above level ground, where a pixel is half a metre wide.
void expect_true_outlines(const vulkan::RendererSettings& settings) {
    const World world = make_holed_world({300, 280}, [](int, int) { return 10.0; }, is_quarried);
    const Camera camera = camera_at({150.1, 170, 140.2}, {150.1, 0, 140.2}, 53.13, {560, 320});
    const Picture picture = must(make_offscreen(world, settings).render(camera, plain));
    int wrong = 0;
    int open = 0;
    for (int y = 0; y < camera.size_px.y; ++y) {
        for (int x = 0; x < camera.size_px.x; ++x) {
            const glm::dvec3 at_m = camera.eye_m + 160.0 * camera.ray({x + 0.5, y + 0.5});
            const bool is_drawn = picture.distance_m[y * camera.size_px.x + x] != 0;
            wrong += is_drawn != world.height_at({at_m.x, at_m.z}).has_value() ? 1 : 0;
            open += is_drawn ? 0 : 1;
        }
    }
    EXPECT_EQ(wrong, 0) << settings.path << ", " << name_of(settings.detail.lod) << ", " << open << " open";
    EXPECT_GT(open, 20'000);
}

TEST(DrawnHoles, HaveTheOutlinesOfTheirCellsOnEveryPathAndUnderEveryKindOfRule) {
    for (const Path path : all_paths) expect_true_outlines({.path = path});
    expect_true_outlines({.path = Path::grid, .shading = Shading::forward});
    for (const Lod lod : {Lod::chunks, Lod::distance}) expect_true_outlines({.detail = {.lod = lod}});
}

TEST(DrawnHoles, LeaveTheBoundAsItIsElsewhere) {
    const World world = make_holed_world({300, 280, {10, 10}}, rough_hills(400), is_quarried);
    for (const Path path : {Path::compute, Path::grid})
        EXPECT_EQ(expect_bound(world, {.path = path}, is_thorough() ? 120 : 8, small_px), 0);
}

/// Returns the triangles that culling hid.
std::uint64_t expect_same_when_culled(BasicOffscreen& offscreen, const Camera& camera, Tuning tuning) {
    must(offscreen.change({.tuning = tuning, .occlusion_culling = false}));
    const Picture whole = must(offscreen.render(camera, plain));
    must(offscreen.change({.tuning = tuning}));
    const Picture culled = must(offscreen.render(camera, plain));
    EXPECT_TRUE(culled.distance_m == whole.distance_m);
    return culled.statistics.hidden_triangles;
}

TEST(DrawnHoles, ShowWhatLiesBehindThemWhenHiddenGroundIsCulled) {
    // Pits from one sample wide to some that every level keeps.
    const World world = make_holed_world({600, 280, {10, 10}}, rough_hills(400), [](int x, int z) {
        return is_quarried(x, z) || (x % 37 < 1 + z / 50 && z % 41 < 4);
    });
    vulkan::Offscreen offscreen = make_offscreen(world);
    std::mt19937 random(2);
    const auto up_to = [&](double most) { return most * static_cast<double>(random() % 1000) / 1000; };
    std::uint64_t hidden = 0;
    for (int view = 0; view < (is_thorough() ? 600 : 16); ++view) {
        SCOPED_TRACE(view);
        const glm::dvec3 eye_m = above(world, {up_to(5990), up_to(2790)}, 2 + std::pow(up_to(4), 4));
        if (std::isnan(eye_m.y)) continue;
        // A wide view downwards takes in the bearings behind the eye too.
        const bool looks_down = view % 4 == 3;
        const Camera camera = camera_at(eye_m, eye_m + direction_at(up_to(360), looks_down ? -50 : -5),
                                        looks_down ? 130 : 50, {128, 72});
        hidden += expect_same_when_culled(offscreen, camera, view % 2 == 0 ? Tuning::cpu : Tuning::gpu);
    }
    EXPECT_GT(hidden, 20'000);
}

TEST(DrawnHoles, CostCullingOnlyBehindThemAsEditsCutAndMendThem) {
    // A wall 200 m high runs from north to south, and hides the hills east of it.
    const HeightFunction hills_m = rough_hills(100);
    LiveWorld live(make_world({300, 280, {10, 10}}, [&](int x, int z) {
        return x > 90 ? hills_m(x, z) : std::clamp(400 - 20.0 * std::abs(x - 60), 0.0, 200.0);
    }));
    vulkan::Offscreen offscreen = must(vulkan::Offscreen::create(live, {.validate = !is_thorough()}));
    const Camera camera = camera_at({100, 60, 1400}, {600, 60, 1400}, 50, {128, 72});
    const auto hidden = [&] { return expect_same_when_culled(offscreen, camera, Tuning::gpu); };
    const std::uint64_t without_holes = hidden();
    EXPECT_GT(without_holes, 5000);
    EXPECT_EQ(expect_same_when_culled(offscreen, camera, Tuning::cpu), without_holes);

    for (const glm::dvec2 harmless_m : {glm::dvec2(30, 1400), {200, 2200}, {2000, 1400}})
        must(live.apply(Hole{harmless_m, 25}));
    EXPECT_EQ(hidden(), without_holes) << "they are behind the eye, beside the view, and hidden";

    // A tunnel through the wall.
    must(live.apply(Hole{{430, 1400}, 25}));
    must(live.apply(Hole{{770, 1400}, 45}));
    const std::uint64_t with_tunnel = hidden();
    EXPECT_LT(with_tunnel, without_holes);
    EXPECT_GT(with_tunnel, without_holes / 2);

    must(live.apply(Hole{{430, 1400}, 25, true}));
    EXPECT_EQ(hidden(), without_holes);
}

TEST(DrawnHoles, ExemptOnlyTheRaysThatComeNearThem) {
    const auto hills_with = [](const std::function<bool(int, int)>& is_void) {
        return make_holed_world({300, 280, {10, 10}}, rough_hills(400), is_void);
    };
    const World world = hills_with(is_quarried);
    const Camera camera = camera_at({100, 1500, 1400}, {1600, 0, 1400});
    const Picture picture = must(make_offscreen(world).render(camera, plain));
    const ErrorReport report = must(must(Checker::create(world)).check(camera, picture.distance_m, 1));
    EXPECT_TRUE(report.passed());
    EXPECT_GT(report.exempt_pixels, 500);

    // To a checker that knows only of the far hole, the near one is a crack, though rays go on under the far
    // one.
    const World other = hills_with([](int x, int z) { return x > 100 && is_quarried(x, z); });
    EXPECT_GT(must(must(Checker::create(other)).check(camera, picture.distance_m, 1)).failed_pixels, 200);
}

}  // namespace
}  // namespace talus::test
