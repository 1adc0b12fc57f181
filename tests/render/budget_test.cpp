// A cap on triangles under the error rule.
#include <algorithm>

#include <gtest/gtest.h>

#include "render/drawing.hpp"

namespace talus::test {
namespace {

class Budget : public testing::TestWithParam<Path> {};

Camera over_the_hills(const World& world, double along_m = 0) {
    return camera_at(above(world, {200, 300}, 60) + glm::dvec3(along_m, 0, along_m), {2000, 400, 2000}, 60,
                     {960, 540});
}

TEST_P(Budget, IsNeverExceededAndTheErrorReportedHolds) {
    const World world = make_world({600, 520, {5, 8}}, rough_hills(400));
    const int view_count = is_thorough() ? 120 : 10;
    for (const bool morph : {false, true}) {
        for (const std::uint64_t max_triangles : {min_triangle_budget, std::uint64_t{8000}}) {
            const vulkan::RendererSettings settings{
                .path = GetParam(), .detail = {.morph = morph, .max_triangles = max_triangles}};
            EXPECT_GT(expect_bound(world, settings, view_count, small_px), view_count / 4)
                << "the cap must bite";
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Paths, Budget, testing::ValuesIn(all_paths), testing::PrintToStringParamName());

TEST(TriangleCap, ChangesNothingInAFrameThatFits) {
    const World world = hills();
    for (const Tuning tuning : {Tuning::cpu, Tuning::gpu}) {
        vulkan::RendererSettings settings{.tuning = tuning, .detail = {.morph = true}};
        vulkan::Offscreen offscreen = make_offscreen(world, settings);
        const Picture free = must(offscreen.render(over_the_hills(world), plain));
        ASSERT_GT(free.statistics.hidden_triangles, 0) << "hidden triangles must not count";

        settings.detail.max_triangles = free.statistics.triangles;
        must(offscreen.change(settings));
        const Picture capped = must(offscreen.render(over_the_hills(world), plain));
        EXPECT_TRUE(capped.statistics.bound_met);
        EXPECT_EQ(capped.statistics.hidden_triangles, free.statistics.hidden_triangles);
        EXPECT_TRUE(capped.distance_m == free.distance_m);

        --settings.detail.max_triangles;
        must(offscreen.change(settings));
        const FrameStatistics over = must(offscreen.measure(over_the_hills(world), plain));
        EXPECT_FALSE(over.bound_met);
        EXPECT_LT(over.triangles, free.statistics.triangles);
    }
}

TEST(TriangleCap, RelaxesTheErrorEvenlyAndNoMoreThanItMust) {
    const World world = hills();
    vulkan::Offscreen offscreen =
        make_offscreen(world, {.occlusion_culling = false, .detail = {.max_triangles = 40'000}});
    const FrameStatistics capped = must(offscreen.measure(over_the_hills(world), plain));
    EXPECT_GT(capped.triangles, 37'000);
    const auto triangles_for = [&](double error_px) {
        must(offscreen.change({.pixel_error = error_px, .occlusion_culling = false}));
        return must(offscreen.measure(over_the_hills(world), plain)).triangles;
    };
    EXPECT_LE(triangles_for(capped.selected_error_px), capped.triangles);
    EXPECT_GT(triangles_for(capped.selected_error_px * 0.96), 40'000);
}

TEST(TriangleCap, DoesNotOscillate) {
    const World world = hills();
    vulkan::Offscreen offscreen = make_offscreen(world, {.detail = {.max_triangles = 10'000}});
    const FrameStatistics first = must(offscreen.measure(over_the_hills(world), plain));
    ASSERT_FALSE(first.bound_met);
    std::vector<double> errors_px{first.selected_error_px};
    for (int frame = 1; frame <= 24; ++frame)
        errors_px.push_back(
            must(offscreen.measure(over_the_hills(world, 0.25 * frame), plain)).selected_error_px);
    for (std::size_t frame = 1; frame + 1 < errors_px.size(); ++frame) {
        // It may move as the view does, but not go and come back by more than two of its steps.
        const auto [low_px, high_px] = std::minmax(errors_px[frame - 1], errors_px[frame + 1]);
        EXPECT_NEAR(errors_px[frame] / std::clamp(errors_px[frame], low_px, high_px), 1, 0.032)
            << frame << testing::PrintToString(errors_px);
    }
    const FrameStatistics again = must(offscreen.measure(over_the_hills(world), plain));
    EXPECT_EQ(again.selected_error_px, first.selected_error_px);
    EXPECT_EQ(again.triangles, first.triangles);
}

}  // namespace
}  // namespace talus::test
