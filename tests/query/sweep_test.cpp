#include <gtest/gtest.h>

#include <numbers>

#include <glm/geometric.hpp>

#include "query/brute_force.hpp"

namespace talus::test {
namespace {

/// It is clear all the way to where it stops, and touches there.
void expect_first_touch(const BruteForce& truth, const SphereSweep& sphere, const SweepHit& hit) {
    ASSERT_NE(hit.outcome, Outcome::failed);
    const double end_m = hit ? hit.distance_m : sphere.path.max_distance_m;
    const auto centre_m = [&](double along_m) {
        return sphere.path.origin_m + sphere.path.direction * along_m;
    };
    for (int step = 0; step <= 8 && end_m > 0; ++step)
        ASSERT_GT(truth.distance_m(centre_m(end_m * step / 8), sphere.radius_m), sphere.radius_m - 1e-4);
    if (!hit) return;
    const double apart_m = sphere.radius_m - hit.overlap_m;
    ASSERT_NEAR(truth.distance_m(centre_m(end_m), sphere.radius_m + 0.01), apart_m, 1e-4);
    ASSERT_LT(truth.distance_m(hit.contact_m, 0.01), 1e-4);
    ASSERT_LT(glm::distance(hit.contact_m + hit.normal * apart_m, centre_m(end_m)), 1e-3);
}

void expect_right_sweeps(const World& world, int count, double most_radius_m) {
    Dice dice(9);
    std::vector<SphereSweep> spheres(count);
    for (SphereSweep& sphere : spheres)
        sphere = {{dice.above(world, -1, 4), dice.direction(), dice.between(0, 12)},
                  dice.between(0.05, most_radius_m)};
    const BruteForce truth(world);
    for (const int bits : vector_widths) {
        const Surface surface(world, {bits});
        std::vector<SweepHit> hits(count);
        must(surface.sweep(spheres, hits));
        EXPECT_GT(std::ranges::count(hits, Outcome::hit, &SweepHit::outcome), count / 4);
        for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(i);
            if (bits == 0) expect_first_touch(truth, spheres[i], hits[i]);
            const SweepHit alone = Surface(world, {0}).sweep(spheres[i]);
            EXPECT_EQ(alone.outcome, hits[i].outcome);
            EXPECT_NEAR(alone.distance_m - alone.overlap_m, hits[i].distance_m - hits[i].overlap_m, 1e-4);
        }
    }
}

TEST(Sweeps, AgreeWithBruteForce) {
    expect_right_sweeps(holed_hills(), 150, 2.5);
    expect_right_sweeps(stony_hills(), 40, 0.8);
    expect_right_sweeps(make_world({9, 9, {2, 2}}, [](int x, int z) { return (x + z) % 2 * 9; }), 80, 2);
}

TEST(Sweeps, StopOnASlopeAndOnTheRimOfAHole) {
    const Surface slope(make_world({21, 21, {1, 1}}, [](int x, int) { return x; }));
    const SweepHit hit = slope.sweep({{{10, 30, 10}}, 2});
    EXPECT_NEAR(hit.distance_m, 20 - 2 * std::numbers::sqrt2, 1e-5);
    EXPECT_LT(glm::distance(hit.normal, glm::normalize(glm::dvec3(-1, 1, 0))), 1e-5);
    EXPECT_NEAR(slope.sweep({{{10, 11, 10}, {0, 1, 0}, 0}, 2}).overlap_m, 2 - std::sqrt(0.5), 1e-5);
    EXPECT_NEAR(slope.sweep({{{10, 30, 10}}, 0}).distance_m, 20, 1e-5);

    const Surface pierced(make_holed_world(
        {21, 21, {1, 1}}, [](int, int) { return 0; }, [](int x, int z) { return x == 10 && z == 10; }));
    EXPECT_FALSE(pierced.sweep({{{10, 5, 10}}, 0.99}));
    EXPECT_NEAR(pierced.sweep({{{10, 5, 10}}, 1.25}).distance_m, 5 - 0.75, 1e-5);
    EXPECT_NEAR(pierced.sweep({{{-9, 0, 3}, {1, 0, 0}}, 2}).distance_m, 7, 1e-5);
}

TEST(Sweeps, EndForAnyArgument) {
    const Surface surface(make_world({40, 40, {1, 1}}, rough_hills(5)));
    for (const SphereSweep& sphere : std::vector<SphereSweep>{{{{5, 99, 5}}, NAN},
                                                              {{{5, 99, 5}}, -1},
                                                              {{{5, 99, 5}}, INFINITY},
                                                              {{{NAN, 99, 5}}, 1},
                                                              {{{5, 99, 5}, {0, 0, 0}}, 1},
                                                              {{{5, 99, 5}, {0, -1, 0}, NAN}, 1},
                                                              {{{1e300, 99, 5}}, 1},
                                                              {{{-2, 99, 5}}, 1}}) {
        const SweepHit hit = surface.sweep(sphere);
        EXPECT_EQ(hit.outcome, Outcome::miss);
        EXPECT_EQ(hit.is_invalid, sphere.path.origin_m.x != -2) << "only the one beside the map is valid";
    }
    EXPECT_NEAR(surface.sweep({{{5, 3e6, 5}}, max_sweep_radius_m}).distance_m, 2e6, 6);
}

}  // namespace
}  // namespace talus::test
