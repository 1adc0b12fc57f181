#include <cmath>

#include <gmock/gmock.h>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/generate.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

double sample_m(const World& world, int x, int z) {
    return world.height_at(glm::dvec2(x, z) * world.info().shape.spacing_m).value_or(NAN);
}

World filled_world(const GridShape& shape, const HeightFunction& height_m) {
    HeightGrid grid = make_grid(shape, height_m);
    grid.voids = Voids::fill;
    return must(World::from_grid(grid));
}

TEST(FromHeights, KeepsHeightsToHalfAMillimetre) {
    const std::vector<float> heights_m{-10'994.37F, 0.0004F, 8848.86F, -0.0006F, 1e5F, -1e5F};
    const World world = must(World::from_heights(heights_m, {3, 2, {2, 4}}));
    for (int i = 0; i < 6; ++i) EXPECT_NEAR(sample_m(world, i % 3, i / 3), heights_m[i], 0.0005);
    EXPECT_EQ(world.info().min_m, -1e5);
    EXPECT_EQ(world.info().max_m, 1e5);
    EXPECT_EQ(world.info().void_count, 0U);
}

TEST(FromHeights, RefusesWhatIsNoTerrain) {
    const auto refusal = [](const std::vector<float>& heights_m, const GridShape& shape) {
        return error_of(World::from_heights(heights_m, shape));
    };
    EXPECT_THAT(refusal({}, {0, 0}), HasSubstr("at least 2x2"));
    EXPECT_THAT(refusal({1, 2, 3, 4}, {4, 1}), HasSubstr("at least 2x2"));
    EXPECT_THAT(refusal({1, 2, 3, 4}, {-2, -2}), HasSubstr("at least 2x2"));
    EXPECT_THAT(refusal({}, {max_side_samples + 1, 2}), HasSubstr("beyond the limits"));
    EXPECT_THAT(refusal({}, {100'000, 100'000}), HasSubstr("beyond the limits"));
    EXPECT_THAT(refusal({1, 2, 3}, {2, 2}), HasSubstr("needs 4 heights, but 3"));
    EXPECT_THAT(refusal({1, 2, 3, 4, 5}, {2, 2}), HasSubstr("needs 4 heights, but 5"));
    EXPECT_THAT(refusal({NAN, NAN, NAN, NAN}, {2, 2}), HasSubstr("every sample is a void"));
    for (const double spacing_m : std::initializer_list<double>{0, -1, 1e-9, 1e9, NAN, INFINITY})
        EXPECT_THAT(refusal({1, 2, 3, 4}, {2, 2, {1, spacing_m}}), HasSubstr("spacing")) << spacing_m;
    for (const float height_m : {100'001.0F, -3e38F, INFINITY, -INFINITY})
        EXPECT_THAT(refusal({1, 2, 3, height_m}, {2, 2}), HasSubstr("heights beyond")) << height_m;
}

TEST(FromGrid, KeepsCodesExactlyAtAnyScale) {
    const std::vector<HeightGrid> grids{
        {{2, 2}, 0, 1, {-32768, 0, 1, 32767}},
        {{2, 2}, -12.3, 0.1, {0, 1, 65534, 65535}},
        {{2, 2}, -2e9, 1, {2'000'000'000, 2'000'000'001, 2'000'009'000, 2'000'000'000}},
        {{2, 2}, 5, 1e-307, {0, 1, 2, 3}},
        {{2, 2}, 5, 1e300, {0, 0, 0, 0}}};
    for (const HeightGrid& grid : grids) {
        const World world = must(World::from_grid(grid));
        EXPECT_LE(world.info().step_m, fine_step_m);
        for (int i = 0; i < 4; ++i)
            EXPECT_DOUBLE_EQ(sample_m(world, i % 2, i / 2), grid.offset_m + grid.step_m * grid.codes[i]);
    }
}

TEST(FromGrid, RefusesAMeaninglessScale) {
    const auto refusal = [](double offset_m, double step_m, std::int32_t code = 1) {
        return error_of(World::from_grid({{2, 2}, offset_m, step_m, {0, code, -code, 0}}));
    };
    for (const double step_m : std::initializer_list<double>{0, -1, NAN, INFINITY})
        EXPECT_THAT(refusal(0, step_m), HasSubstr("meaningless")) << step_m;
    EXPECT_THAT(refusal(NAN, 1), HasSubstr("meaningless"));
    EXPECT_THAT(refusal(2e5, 1), HasSubstr("heights beyond"));
    EXPECT_THAT(refusal(0, 1e-6, 2'000'000'000), HasSubstr("span more than"));
}

TEST(VoidFill, ContinuesAPlaneAcrossAHoleAndKeepsTheRest) {
    const auto plane_m = [](int x, int z) { return 500 + 2.0 * x - z; };
    const auto is_void = [](int x, int z) { return x >= 21 && x < 61 && z >= 30 && z < 55; };
    const World world =
        make_world({90, 75}, [&](int x, int z) { return is_void(x, z) ? NAN : plane_m(x, z); });
    EXPECT_EQ(world.info().void_count, 40U * 25);
    // The plane rises by 105 m across the hole.
    for (int z = 0; z < 75; ++z)
        for (int x = 0; x < 90; ++x)
            ASSERT_NEAR(sample_m(world, x, z), plane_m(x, z), is_void(x, z) ? 1 : 0) << x << "," << z;
}

TEST(VoidFill, MakesNoPitOrTower) {
    const World world = filled_world({101, 67}, [](int x, int z) -> double {
        if (x < 30 || z > 50 || (x * 7 + z * 3) % 5 == 0) return NAN;
        return (x / 3 + z / 2) % 2 == 0 ? -40 : 900;
    });
    EXPECT_EQ(world.info().min_m, -40);
    EXPECT_EQ(world.info().max_m, 900);
}

TEST(VoidFill, SpreadsASingleKnownSample) {
    const World world = filled_world({37, 5}, [](int x, int z) { return x == 36 && z == 4 ? -12.5 : NAN; });
    EXPECT_EQ(world.info().void_count, 37U * 5 - 1);
    EXPECT_EQ(world.info().min_m, -12.5);
    EXPECT_EQ(world.info().max_m, -12.5);
}

TEST(Generate, RepeatsForOneSeedAndDiffersForAnother) {
    const auto codes = [](std::uint32_t seed) {
        return must(generate_mountains({.samples = 33, .spacing_m = 50, .seed = seed})).codes;
    };
    EXPECT_TRUE(codes(7) == codes(7));
    EXPECT_FALSE(codes(7) == codes(8));
}

TEST(Generate, MakesAWorldOfTheGivenShape) {
    const WorldInfo info = must(World::from_grid(must(generate_mountains({50, 80})))).info();
    EXPECT_EQ(info.shape.width, 50);
    EXPECT_EQ(info.shape.height, 50);
    EXPECT_EQ(info.shape.spacing_m, glm::dvec2(80));
    EXPECT_EQ(info.void_count, 0U);
    EXPECT_LT(info.min_m, info.max_m);
    EXPECT_THAT(error_of(generate_mountains({.samples = 1})), HasSubstr("at least 2x2"));
    EXPECT_THAT(error_of(generate_mountains({.spacing_m = NAN})), HasSubstr("spacing"));
}

}  // namespace
}  // namespace talus::test
