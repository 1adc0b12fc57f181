#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "core/grid_rect.hpp"
#include "query/brute_force.hpp"

namespace talus::test {
namespace {

void expect_same(const RayHit& hit, const RayHit& expected) {
    ASSERT_EQ(hit.outcome, expected.outcome);
    ASSERT_NEAR(hit.distance_m, expected.distance_m, 1e-4);
    ASSERT_LT(glm::distance(hit.point_m, expected.point_m), 1e-4);
    ASSERT_EQ(hit.is_from_below, expected.is_from_below);
    ASSERT_TRUE(hit.is_exact);
}

/// Alone and in a batch, with each kind of SIMD. Every so many are held to brute force. Returns the hits.
int expect_right(const World& world, std::span<const Ray> rays, std::size_t every = 1) {
    const BruteForce truth(world);
    std::vector<RayHit> first;
    for (const int bits : vector_widths) {
        const Surface surface(world, {bits});
        const std::vector<RayHit> hits = cast_all(surface, rays);
        if (first.empty()) first = hits;
        for (std::size_t i = 0; i < rays.size() && !testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(i);
            expect_same(hits[i], first[i]);
            expect_same(surface.raycast(rays[i]), first[i]);
            EXPECT_TRUE(bits > 0 || i % every > 0 || truth.agrees(rays[i], hits[i]));
        }
    }
    return static_cast<int>(std::ranges::count(first, Outcome::hit, &RayHit::outcome));
}

std::vector<Ray> random_rays(const World& world, int count) {
    Dice dice(2);
    const double relief_m = world.info().max_m - world.info().min_m + 1;
    std::vector<Ray> rays;
    for (int i = 0; i < count; ++i) {
        const glm::dvec3 from_m = dice.above(world, -0.05 * relief_m, 0.3 * relief_m);
        const glm::dvec3 run_m = dice.above(world, 0, 0.1 * relief_m) - from_m;
        rays.push_back({from_m, dice.direction(), dice.between(0, relief_m)});
        rays.push_back({from_m, run_m});
        rays.push_back({from_m - run_m * 9.0, run_m * 1e-3});
    }
    return rays;
}

TEST(Rays, AgreeWithBruteForceOnHardTerrains) {
    for (const NamedTerrain& terrain : hard_terrains()) {
        SCOPED_TRACE(terrain.name);
        const World world = make_world(terrain.shape, terrain.height_m);
        EXPECT_GT(expect_right(world, random_rays(world, 100)), 10);
    }
}

TEST(Rays, AgreeWithBruteForceAmongHolesAndStones) {
    for (const World& world : {holed_hills(), stony_hills()})
        EXPECT_GT(expect_right(world, random_rays(world, 200)), 200);
}

TEST(Rays, ThatShareAWalkAgreeWithThoseAlone) {
    const World world = holed_hills();
    Dice dice(3);
    int hits = 0;
    for (int view = 0; view < 40; ++view) {
        const glm::dvec3 target_m = dice.above(world, 0, 5);
        glm::dvec3 eye_m = dice.above(world, -10, 60);
        if (view % 4 == 0) eye_m += (eye_m - target_m) * 3.0;
        std::vector<Ray> rays =
            fan_of_rays(eye_m, target_m, {view % 2 == 0 ? 8 : 37, 13}, 0.0005 * (1 + view % 7));
        for (std::size_t i = 0; view % 3 == 0 && i < rays.size(); ++i) {
            rays[i].origin_m += dice.direction();
            rays[i].max_distance_m = dice.between(0, 600);
        }
        if (view % 5 == 0) rays[dice.below(100)].direction.x = NAN;
        hits += expect_right(world, rays, view % 5 == 0 ? 1000 : 23);
    }
    EXPECT_GT(hits, 4000);
}

TEST(Rays, InWideBundlesAndAlongGridLinesMeetHardTerrains) {
    for (const NamedTerrain& terrain : hard_terrains()) {
        SCOPED_TRACE(terrain.name);
        const World world = make_world(terrain.shape, terrain.height_m);
        const glm::dvec3 cell_m(terrain.shape.spacing_m.x, 0, terrain.shape.spacing_m.y);
        Dice dice(14);
        std::vector<Ray> rays;
        for (int view = 0; view < 24; ++view) {
            std::ranges::copy(fan_of_rays(dice.above(world, 1, 2000), dice.above(world, 0, 1), {8, 8},
                                          dice.between(0, 0.03)),
                              std::back_inserter(rays));
            // Shallow, from over a square of samples, along rows, columns or diagonals.
            const glm::dvec3 way = cell_m * glm::dvec3{dice.below(3) - 1, 0, dice.below(3) - 1} +
                                   glm::dvec3(0, dice.between(-1, 0.1), 0);
            const glm::dvec3 start_m = dice.above(world, 0, 20);
            const glm::dvec3 corner_m(start_m.x - std::fmod(start_m.x, cell_m.x), start_m.y,
                                      start_m.z - std::fmod(start_m.z, cell_m.z));
            GridRect{{-4, -4}, {4, 4}}.for_each(
                [&](glm::ivec2 at) { rays.push_back({corner_m + cell_m * glm::dvec3(at.x, 0, at.y), way}); });
        }
        EXPECT_GT(expect_right(world, rays, 29), 100);
    }
}

TEST(Rays, InThinBundlesSkimHardTerrains) {
    for (const NamedTerrain& terrain : hard_terrains()) {
        SCOPED_TRACE(terrain.name);
        const World world = make_world(terrain.shape, terrain.height_m);
        const Surface surface(world);
        Dice dice(15);
        std::vector<Ray> rays;
        for (int view = 0; view < 60; ++view) {
            // From just over the ground to just over it a cell or two away, so that only a bulge is in the
            // way.
            const glm::dvec3 eye_m = dice.above(world, 0.01, 0.5);
            const glm::dvec2 run_m =
                glm::dvec2{dice.between(-2, 2), dice.between(-2, 2)} * terrain.shape.spacing_m;
            const glm::dvec2 at_m = world.info().nearest_on_map(glm::dvec2(eye_m.x, eye_m.z) + run_m);
            const glm::dvec3 target_m(at_m.x, surface.height(at_m).height_m + dice.between(0, 0.5), at_m.y);
            std::ranges::copy(fan_of_rays(eye_m, target_m, {8, 8}, view % 2 == 0 ? 1e-5 : 2e-3),
                              std::back_inserter(rays));
        }
        EXPECT_GT(expect_right(world, rays, 67), 100);
    }
}

TEST(Rays, NeverSlipThroughVerticesLinesOrBorders) {
    const GridShape shape{515, 259, {0.3, 0.7}};
    const HeightGrid grid = make_grid(shape, rough_hills(30));
    for (const glm::dvec3 origin_m : {glm::dvec3(0), glm::dvec3(-7e6, 900, 3e7)}) {
        const World world = must(World::from_grid(grid, {.origin_m = origin_m}));
        Dice dice(4);
        std::vector<Ray> rays;
        for (int i = 0; i < 3000; ++i) {
            const std::array columns{0, 256, 512, 514, dice.below(515), 8 * dice.below(64)};
            const std::array rows{0, 256, 258, dice.below(259), 8 * dice.below(32)};
            const glm::dvec2 at_m = glm::dvec2(origin_m.x, origin_m.z) +
                                    glm::dvec2(columns[i % 6], rows[i % 5]) * shape.spacing_m;
            const glm::dvec3 vertex_m(at_m.x, world.height_at(at_m).value_or(NAN), at_m.y);
            // Straight down, along a line or along a diagonal; on the map's edge, only along it.
            const glm::dvec3 run_m{i % 6 % 3 == 0 ? 0 : (dice.below(3) - 1) * 0.3, -dice.between(4, 9),
                                   i % 5 == 0 || i % 5 == 2 ? 0 : (dice.below(3) - 1) * 0.7};
            const glm::dvec2 past_m = at_m + glm::dvec2(run_m.x, run_m.z);
            const glm::dvec2 before_m = 2.0 * at_m - past_m;
            if (!world.height_at(past_m) || !world.height_at(before_m)) continue;
            rays.insert(rays.end(), 8, {vertex_m - run_m * 12.0, run_m, 12 * glm::length(run_m) + 1e-3});
        }
        for (const int bits : vector_widths) {
            const Surface surface(world, {bits});
            EXPECT_EQ(std::ranges::count(cast_all(surface, rays), Outcome::hit, &RayHit::outcome),
                      std::ssize(rays));
            for (std::size_t i = 0; i < rays.size(); i += 8) ASSERT_TRUE(surface.raycast(rays[i])) << i;
        }
    }
}

TEST(Rays, MeetASheetWithTwoSidesAndNoWalls) {
    const Surface surface(make_holed_world(
        {21, 21, {1, 1}}, [](int x, int) { return x; }, [](int x, int z) { return x == 10 && z == 10; }));
    const RayHit from_below = surface.raycast({{5, 2, 5}, {0, 1, 0}});
    EXPECT_NEAR(from_below.distance_m, 3, 1e-3);
    EXPECT_TRUE(from_below.is_from_below);
    EXPECT_LT(glm::distance(from_below.normal, glm::normalize(glm::dvec3(-1, 1, 0))), 1e-3);
    EXPECT_FALSE(surface.raycast({{5, 2, 5}, {0, -1, 0}}));
    EXPECT_FALSE(surface.raycast({{5, 2, -9}, {0, 0, 1}}));
    EXPECT_FALSE(surface.raycast({{0, 10, 10}, {1, 0, 0}}));
    EXPECT_FALSE(surface.raycast({{10.5, 50, 10.5}}));
    EXPECT_TRUE(surface.raycast({{9, 50, 10}})) << "the rim of a hole is ground";
    const RayHit at_once = surface.raycast({{5.5, surface.height({5.5, 5}).height_m, 5}, {0, 1, 0}});
    EXPECT_TRUE(at_once && at_once.distance_m == 0 && !at_once.is_from_below);
    EXPECT_FALSE(surface.raycast({{5, 8, 5}, {0, -1, 0}, 2.99}));
    EXPECT_TRUE(surface.raycast({{5, 8, 5}, {0, -1e-320, 0}, 3.01}));
    EXPECT_TRUE(surface.raycast({{5, 8, 5}, {0, -1e308, 0}, 3.01}));
}

TEST(Rays, MissForArgumentsThatAreNoNumbers) {
    const World world = make_world({40, 40, {1, 1}}, rough_hills(5));
    std::vector<Ray> rays{{{5, 99, 5}, {0, 0, 0}},
                          {{5, 99, 5}, {0, -1, 0}, NAN},
                          {{5, 99, 5}, {0, -1, 0}, -1},
                          {{1e308, 1e308, 1e308}, {1, -1, 1}},
                          {{5, 2 * max_ray_origin_m, 5}, {0, 1, 0}},
                          {{-1, 99, 5}}};
    for (const double bad : {NAN, INFINITY, -INFINITY}) {
        for (int axis = 0; axis < 3; ++axis) {
            rays.insert(rays.end(), 2, {{5, 99, 5}});
            rays.back().origin_m[axis] = rays[rays.size() - 2].direction[axis] = bad;
        }
    }
    for (const int bits : vector_widths) {
        const Surface surface(world, {bits});
        const std::vector<RayHit> hits = cast_all(surface, rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            for (const RayHit& hit : {hits[i], surface.raycast(rays[i])}) {
                EXPECT_EQ(hit.outcome, Outcome::miss) << i;
                EXPECT_EQ(hit.is_invalid, rays[i].origin_m.x != -1)
                    << "only the one beside the map is valid: " << i;
            }
        }
    }
}

}  // namespace
}  // namespace talus::test
