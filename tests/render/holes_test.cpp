#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "talus/check.hpp"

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
