#include <gtest/gtest.h>

#include "query/brute_force.hpp"
#include "support/served_world.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

class StreamedQueries : public testing::Test {
protected:
    World whole = make_world({700, 300, {2, 2}}, rough_hills(50));
    std::shared_ptr<ServedWorld> file = std::make_shared<ServedWorld>(whole, ReadHints{});
    Surface surface{must(World::open(file))};
    glm::dvec2 at_m{901, 333};
    Ray slanting{{100, 200, 100}, {4, -1, 1}};
};

TEST_F(StreamedQueries, AnswerCoarselyWhileReadsStall) {
    file->set_mischief(stall);
    const GroundPoint point = surface.point(at_m, Patience::none);
    EXPECT_TRUE(point && !point.is_exact);
    EXPECT_NEAR(point.height_m, whole.height_at(at_m).value_or(NAN), 30);
    const SweepHit sphere = surface.sweep({slanting, 2}, Patience::none);
    EXPECT_TRUE(sphere && !sphere.is_exact);
    const Sight sight = surface.line_of_sight({{100, 99, 100}, {900, -50, 300}}, Patience::none);
    EXPECT_FALSE(sight.is_clear() || sight.is_exact);
    // Rays and heights agree on which coarse surface it is.
    for (const RayHit& hit :
         cast_all(surface, fan_of_rays(slanting.origin_m, {900, 0, 300}, {8, 8}, 0.001), Patience::none)) {
        ASSERT_TRUE(hit && !hit.is_exact);
        EXPECT_NEAR(hit.point_m.y, surface.height({hit.point_m.x, hit.point_m.z}, Patience::none).height_m,
                    1e-6);
    }
    const RayHit over_all = surface.raycast({{0, 99, 0}, {1, 0, 0.3}}, Patience::none);
    EXPECT_TRUE(!over_all && over_all.is_exact) << "the directory is enough for that";
}

TEST_F(StreamedQueries, BecomeExactWithoutEverWaiting) {
    EXPECT_FALSE(surface.raycast(slanting, Patience::none).is_exact);
    wait_until("the ray is exact", [&] { return surface.raycast(slanting, Patience::none).is_exact; });
    EXPECT_TRUE(BruteForce(whole).agrees(slanting, surface.raycast(slanting, Patience::none)));
}

TEST_F(StreamedQueries, WaitForTilesAndReportThoseThatFail) {
    file->set_mischief(
        [](std::uint64_t, const std::stop_token&) -> Result<> { return tl::unexpected(Error{"no disk"}); });
    EXPECT_EQ(surface.height(at_m).outcome, Outcome::failed);
    EXPECT_EQ(surface.sweep({slanting, 2}).outcome, Outcome::failed);
    EXPECT_EQ(cast_all(surface, {&slanting, 1})[0].outcome, Outcome::failed);
    EXPECT_GT(surface.world().load_statistics().failures, 0);
    file->set_mischief({});
    EXPECT_TRUE(BruteForce(whole).agrees(slanting, surface.raycast(slanting)));
}

TEST_F(StreamedQueries, TryATileThatFailsOnceForAWholeBatch) {
    const std::vector positions_m(500, at_m);
    std::vector<GroundHeight> heights(positions_m.size());
    file->set_mischief(
        [](std::uint64_t, const std::stop_token&) -> Result<> { return tl::unexpected(Error{"no disk"}); });
    const int reads = file->reads();
    must(surface.heights(positions_m, heights));
    EXPECT_EQ(heights.back().outcome, Outcome::failed);
    EXPECT_EQ(file->reads(), reads + 1);
    const std::vector rays(500, Ray{{at_m.x, 500, at_m.y}, {0, -1, 0}});
    std::vector<RayHit> hits(rays.size());
    must(surface.raycast(rays, hits));
    EXPECT_EQ(hits.back().outcome, Outcome::failed);
    EXPECT_EQ(file->reads(), reads + 2);
    file->set_mischief({});
    must(surface.heights(positions_m, heights));
    EXPECT_EQ(heights.back().outcome, Outcome::hit);
}

TEST(SmallCaches, ChangeNoAnswerAndAreNotOverrun) {
    const HeightGrid grid = make_grid({1300, 520, {1, 1}}, rough_hills(50));
    const World roomy = must(World::from_grid(grid));
    constexpr std::size_t cache_bytes = 2 << 20;
    const Surface surface(must(World::from_grid(grid, {.cache_bytes = cache_bytes})));
    Dice dice(13);
    for (int view = 0; view < 12; ++view) {
        const std::vector<Ray> rays =
            fan_of_rays(dice.above(roomy, 20, 60), dice.above(roomy, 0, 1), {8, 4}, 0.002);
        const std::vector<RayHit> expected = cast_all(Surface(roomy), rays);
        const std::vector<RayHit> hits = cast_all(surface, rays);
        for (std::size_t i = 0; i < rays.size(); ++i) ASSERT_EQ(hits[i].distance_m, expected[i].distance_m);
        EXPECT_LE(surface.world().load_statistics().cached_bytes, cache_bytes);
    }
}

}  // namespace
}  // namespace talus::test
