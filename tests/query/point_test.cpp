#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "core/grid_rect.hpp"
#include "query/brute_force.hpp"

namespace talus::test {
namespace {

/// Random ones, samples, and some off the map.
std::vector<glm::dvec2> trial_positions(const World& world) {
    const GridShape& shape = world.info().shape;
    Dice dice(1);
    std::vector<glm::dvec2> positions_m{{0, 0},   shape.extent_m(), {-1e-9, 0},
                                        {NAN, 1}, {1, INFINITY},    {1e300, -1e300}};
    for (int i = 0; i < 300; ++i) {
        positions_m.push_back(dice.position_m(world));
        positions_m.push_back(glm::dvec2{dice.below(shape.width + 1), dice.below(shape.height)} *
                              shape.spacing_m);
    }
    return positions_m;
}

void expect_heights_of(const World& world, int bits) {
    const Surface surface(world, {bits});
    const std::vector<glm::dvec2> positions_m = trial_positions(world);
    std::vector<GroundHeight> heights(positions_m.size());
    std::vector<GroundPoint> points(positions_m.size());
    must(surface.heights(positions_m, heights));
    must(surface.points(positions_m, points));
    for (std::size_t i = 0; i < positions_m.size(); ++i) {
        const std::optional<double> expected_m = world.height_at(positions_m[i]);
        const GroundPoint point = surface.point(positions_m[i]);
        for (const GroundHeight& found :
             std::array<GroundHeight, 4>{heights[i], points[i], point, surface.height(positions_m[i])}) {
            ASSERT_EQ(found.outcome, expected_m ? Outcome::hit : Outcome::miss) << i;
            ASSERT_NEAR(found.height_m, expected_m.value_or(0), 1e-6) << i;
            ASSERT_TRUE(found.is_exact);
        }
        ASSERT_LT(glm::distance(points[i].normal, point.normal), 1e-9);
        ASSERT_EQ(points[i].layer, point.layer);
    }
}

TEST(PointQueries, AgreeWithTheWorldAloneAndInBatches) {
    for (const World& world : {holed_hills(), stony_hills(), make_world({2, 2, {3, 5}}, rough_hills(9))})
        for (const int bits : vector_widths) expect_heights_of(world, bits);
}

TEST(PointQueries, TellWhereAFilledVoidHasAShareUntilItIsEdited) {
    // The void is on the border of two tiles.
    const World world =
        make_world({300, 9, {2, 3}}, [](int x, int z) { return x == 256 && z == 4 ? NAN : 7.0; });
    std::vector<glm::dvec2> positions_m;
    GridRect{{1016, 12}, {1033, 37}}.for_each(
        [&](glm::ivec2 at) { positions_m.push_back(glm::dvec2(at) / 2.0); });
    std::vector<GroundHeight> heights(positions_m.size());
    std::vector<GroundPoint> points(positions_m.size());
    for (const World& own : {world, covered(world, small_stones())}) {
        for (const int bits : vector_widths) {
            const Surface surface(own, {bits});
            must(surface.heights(positions_m, heights));
            must(surface.points(positions_m, points));
            for (std::size_t i = 0; i < positions_m.size(); ++i) {
                const glm::dvec2 at_m = positions_m[i];
                const bool expected = std::abs(at_m.x - 512) < 2 && std::abs(at_m.y - 12) < 3;
                EXPECT_THAT((std::array{heights[i].is_filled, points[i].is_filled,
                                        surface.height(at_m).is_filled, surface.point(at_m).is_filled}),
                            testing::Each(expected))
                    << at_m.x << ", " << at_m.y;
            }
        }
    }
    LiveWorld live(world);
    const Surface surface(live);
    EXPECT_TRUE(surface.height({512, 12}).is_filled);
    must(live.apply(Raise{{{512, 12}, 8}, 1}));
    EXPECT_FALSE(surface.height({512, 12}).is_filled);
}

TEST(PointQueries, GiveASaddlesHeightAndNormal) {
    const Surface surface(make_world({20, 20, {2, 4}}, [](int x, int z) { return x * z; }));
    const GroundPoint point = surface.point({7, 13});
    EXPECT_NEAR(point.height_m, 7 * 13 / 8.0, 1e-3);
    EXPECT_LT(glm::distance(point.normal, glm::normalize(glm::dvec3(-13 / 8.0, 1, -7 / 8.0))), 1e-3);
}

TEST(PointQueries, GiveTheLayerOfGreatestWeight) {
    const World ramp = make_world({41, 9, {1, 1}}, [](int x, int) { return std::max(x - 20, 0); });
    const Surface surface(covered(ramp, small_stones()));
    EXPECT_EQ(surface.point({5, 4}).layer, 0);
    EXPECT_EQ(surface.point({35, 4}).layer, 1);
}

TEST(PointQueries, GiveTheBuiltInMaterialsAndPaintOnThem) {
    // A plain, a cliff and a high plateau.
    LiveWorld live(
        make_world({121, 41, {50, 50}}, [](int x, int) { return std::clamp(x - 40, 0, 40) * 110.0; }));
    const Surface surface(live);
    for (const int layer : {0, 1, 2}) EXPECT_EQ(surface.point({1000 + 2000 * layer, 1000}).layer, layer);
    must(live.apply(Paint{{{1000, 1000}, 200}, 2}));
    EXPECT_EQ(surface.point({1000, 1000}).layer, 2);
    EXPECT_EQ(surface.point({1000, 1300}).layer, 0);
}

TEST(PointQueries, RefuseSpansOfUnequalLength) {
    const Surface surface(make_world({3, 3, {1, 1}}, rough_hills(1)));
    const std::vector<glm::dvec2> positions_m(3);
    std::vector<GroundHeight> heights(2);
    EXPECT_THAT(error_of(surface.heights(positions_m, heights)),
                testing::HasSubstr("3 queries has room for 2"));
    EXPECT_TRUE(surface.heights({}, {}));
}

}  // namespace
}  // namespace talus::test
