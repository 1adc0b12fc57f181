#include <glm/geometric.hpp>

#include "edit/editing.hpp"
#include "support/appearances.hpp"

namespace talus::test {
namespace {

constexpr double millimetre_m = 1e-3;

glm::dvec2 towards(double turns) {
    return {std::cos(2 * M_PI * turns), std::sin(2 * M_PI * turns)};
}

TEST(Craters, DropTheCentreByTheDepthAndChangeNothingBeyondTwoRadii) {
    const World hills = make_world({200, 150, {2, 3}}, rough_hills(80));
    const double diagonal_m = std::hypot(2, 3);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> share;
    for (int count = 0; count < 60; ++count) {
        // From the smallest that is promised to work; and one on the map's corner.
        const double radius_m = diagonal_m * (count < 20 ? 1 : 1 + 12 * share(random));
        const glm::dvec2 centre_m =
            count == 59 ? glm::dvec2(0) : glm::dvec2{398 * share(random), 447 * share(random)};
        LiveWorld live(hills);
        const Change change = must(live.apply(Crater{centre_m, radius_m, 7, share(random)}));
        EXPECT_NEAR(ground_at(live, centre_m), hills.height_at(centre_m).value_or(NAN) - 7, millimetre_m)
            << count;
        for (int step = 0; step < 200; ++step) {
            const glm::dvec2 beyond_m = centre_m + towards(step / 200.0) * (2 * radius_m + 1e-9 + step % 2);
            ASSERT_EQ(live.now().height_at(beyond_m), hills.height_at(beyond_m)) << count;
        }
        const Region region = change.region.value_or(Region());
        EXPECT_EQ(glm::clamp(centre_m, region.from_m, region.to_m), centre_m);
        EXPECT_LE(region.to_m.x - region.from_m.x, 4 * radius_m + 4);
    }
}

TEST(Craters, HaveARimAtTheirRadius) {
    LiveWorld live(level_world({200, 200}));
    must(live.apply(Crater{{100, 100}, 30, 10, 0.3}));
    EXPECT_NEAR(ground_at(live, {130, 100}), 103, millimetre_m);
    EXPECT_NEAR(live.now().info().max_m, 103, millimetre_m);
    EXPECT_EQ(live.now().info().min_m, 90);
    for (int x = 100; x < 145; ++x)
        EXPECT_EQ(ground_at(live, {x + 1, 100}) > ground_at(live, {x, 100}), x < 130) << x;
}

TEST(Brushes, RaiseAndLowerFullyInTheirCoreAndFadeToTheirEdge) {
    LiveWorld live(must(World::from_grid(make_grid({100, 100, {2, 2}}, [](int, int) { return 5; }),
                                         {.origin_m = glm::dvec3(1000, 50, -300)})));
    must(live.apply(Raise{{{1100, -200}, 40, 0.5}, 8}));
    EXPECT_EQ(ground_at(live, {1120, -200}), 63);
    EXPECT_NEAR(ground_at(live, {1100, -230}), 59, millimetre_m);
    EXPECT_EQ(ground_at(live, {1060, -200}), 55);
    must(live.apply(Lower{{{1100, -200}, 40, 0}, 20'000}));
    EXPECT_EQ(ground_at(live, {1060, -200}), 55 - 20'000);
    EXPECT_EQ(ground_at(live, {1058, -200}), 55);
}

TEST(Brushes, FlattenToAGivenHeightOrToTheCentres) {
    LiveWorld live(make_world({100, 100}, [](int x, int z) { return x + 0.5 * z; }));
    must(live.apply(Flatten{{{30.5, 40}, 10, 0}}));
    EXPECT_EQ(ground_at(live, {36, 44}), 50.5);
    must(live.apply(Flatten{{{70, 70}, 10, 0}, -15, 0.5}));
    EXPECT_EQ(ground_at(live, {75, 70}), (110 - 15) / 2.0);
}

TEST(Brushes, SmoothToTheMeanAndLeaveAPlaneAsItIsUpToTheMapsEdge) {
    const auto plane_m = [](int x, int z) { return 2.0 * x - z; };
    LiveWorld live(
        make_world({60, 50}, [&](int x, int z) { return plane_m(x, z) + (x == 30 && z == 20 ? 49 : 0); }));
    must(live.apply(Smooth{{{30, 20}, 100, 0}, 1, 3}));
    for (int z = 0; z < 50; ++z)
        for (int x = 0; x < 60; ++x)
            ASSERT_EQ(ground_at(live, {x, z}) - plane_m(x, z),
                      std::max(std::abs(x - 30), std::abs(z - 20)) <= 3 ? 1 : 0)
                << x << "," << z;
}

TEST(Stamps, LieWhereTheyAreTurnedAndCombineByTheirMode) {
    const World ground = level_world({100, 100}, 10);
    // Its rows run south, so its first row lies along the east side.
    Stamp stamp{.centre_m = {50, 50},
                .extent_m = {20, 10},
                .size = {3, 2},
                .heights_m = {0, 20, 40, 4, 24, NAN},
                .along = {0, 7}};
    const auto stamped = [&](StampMode mode) {
        LiveWorld live(ground);
        stamp.mode = mode;
        must(live.apply(stamp));
        return std::array{ground_at(live, {55, 40}), ground_at(live, {50, 45}), ground_at(live, {55, 60}),
                          ground_at(live, {50, 55}), ground_at(live, {56, 50})};
    };
    EXPECT_THAT(stamped(StampMode::add), testing::ElementsAre(10, 22, 50, 10, 10));
    EXPECT_THAT(stamped(StampMode::replace), testing::ElementsAre(0, 12, 40, 10, 10));
    EXPECT_THAT(stamped(StampMode::highest), testing::ElementsAre(10, 12, 40, 10, 10));
    EXPECT_THAT(stamped(StampMode::lowest), testing::ElementsAre(0, 10, 10, 10, 10));
    stamp.softness = 1;
    EXPECT_THAT(stamped(StampMode::add), testing::ElementsAre(10, 16, 10, 10, 10));
}

TEST(Roads, AreLevelFromSideToSideAndBlendIntoTheGround) {
    const World hills = make_world({400, 300}, rough_hills(60));
    LiveWorld live(hills);
    const glm::dvec2 from_m(20, 30);
    const glm::dvec2 along(0.8, 0.6);
    const glm::dvec2 across(-0.6, 0.8);
    must(live.apply(Road{{{20, 10, 30}, {100, 15, 90}, {100, 15, 90}, {340, 30, 270}}, 6, 10}));
    for (int metres = 2; metres < 398; metres += 7) {
        for (const double side_m : {-3.0, 0.0, 1.7, 3.0})
            ASSERT_NEAR(ground_at(live, from_m + along * static_cast<double>(metres) + across * side_m),
                        10 + metres / 20.0, millimetre_m);
        const glm::dvec2 beside_m = from_m + along * static_cast<double>(metres) + across * 16.0;
        ASSERT_EQ(live.now().height_at(beside_m), hills.height_at(beside_m));
    }
}

TEST(Roads, CurveThroughTheirPointsAtTheGroundsHeight) {
    const World hills = covered(make_world({300, 300}, rough_hills(20)), stony_slopes());
    LiveWorld live(hills);
    Road road{.width_m = 6, .layer = 0};
    for (int point = 0; point <= 12; ++point) {
        const glm::dvec2 at_m = 150.0 + 100.0 * towards(point / 16.0);
        road.points_m.emplace_back(at_m.x, NAN, at_m.y);
    }
    must(live.apply(road));
    const World bare = make_world({300, 300}, rough_hills(20));
    for (int point = 1; point < 11; ++point) {
        const glm::dvec2 knot_m = 150.0 + 100.0 * towards(point / 16.0);
        EXPECT_NEAR(ground_at(live, knot_m), bare.height_at(knot_m).value_or(NAN), 0.02)
            << "the paint takes the stones away";
        // Straight pieces would run 1.9 m inside the circle here.
        for (const double radius_m : {98.3, 101.7})
            EXPECT_GT(must(live.now().layer_weights_at(150.0 + radius_m * towards((point + 0.5) / 16)))[0],
                      0.99);
    }
}

TEST(Painting, MixesALayerIntoTheWeightsAndBringsItsDisplacement) {
    const World turf = covered(level_world({300, 40}), stony_slopes());
    LiveWorld live(turf);
    must(live.apply(Paint{{{256, 20}, 10, 0}, 1, 0.6}));
    EXPECT_NEAR(must(live.now().layer_weights_at({255.5, 20}))[1], 0.6, 0.003);
    must(live.apply(Paint{{{256, 20}, 10, 0}, 0, 0.5}));
    EXPECT_NEAR(must(live.now().layer_weights_at({257, 20}))[1], 0.3, 0.003);
    EXPECT_NEAR(must(live.now().layer_weights_at({257, 20}))[0], 0.7, 0.003);
    EXPECT_EQ(must(live.now().layer_weights_at({268, 20}))[1], 0);

    must(live.apply(Paint{{{256, 20}, 10, 0}, 1}));
    AppearanceSettings all_stones = stony_slopes();
    all_stones.layers.erase(all_stones.layers.begin());
    const double stony_m = covered(turf, all_stones).height_at({258.3, 21.1}).value_or(NAN);
    EXPECT_NE(stony_m, 100);
    EXPECT_NEAR(ground_at(live, {258.3, 21.1}), stony_m, 1e-6);
}

TEST(Holes, TakeTheCellsWithACornerInsideAndCloseAgain) {
    const World hills = make_world({300, 100}, rough_hills(50));
    LiveWorld live(hills);
    const glm::dvec2 centre_m(255.3, 50.6);
    must(live.apply(Hole{centre_m, 7}));
    EXPECT_EQ(live.now().info().voids, Voids::hole);
    for (int z = 40; z < 62; ++z) {
        for (int x = 245; x < 266; ++x) {
            const glm::dvec2 corner_m =
                glm::clamp(glm::round(centre_m), glm::dvec2(x, z), glm::dvec2(x + 1, z + 1));
            ASSERT_EQ(live.now().height_at({x + 0.5, z + 0.5}).has_value(),
                      glm::distance(corner_m, centre_m) > 7);
        }
    }
    must(live.apply(Hole{centre_m, 9, true}));
    EXPECT_TRUE(saved_bytes(live.now()) == saved_bytes_as_edited(hills));
}

}  // namespace
}  // namespace talus::test
