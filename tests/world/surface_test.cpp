#include "shared/surface.hlsli"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "support/terrains.hpp"

namespace talus::test {
namespace {

using Wide = __int128_t;

constexpr int one = 1 << 16;

/// In 2^-32ths of a code.
Wide wide_bilinear(glm::ivec4 corners, glm::ivec2 weight) {
    const Wide north = Wide{corners[0]} * (one - weight.x) + Wide{corners[1]} * weight.x;
    const Wide south = Wide{corners[2]} * (one - weight.x) + Wide{corners[3]} * weight.x;
    return north * (one - weight.y) + south * weight.y;
}

/// One draw in four is an end of the range, where overflows are.
int draw(std::mt19937& random, int low, int high) {
    if (random() % 4 == 0) return random() % 2 == 0 ? low : high;
    return std::uniform_int_distribution(low, high)(random);
}

TEST(ExactBilinear, EqualsWideArithmetic) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200'000; ++trial) {
        const int limit = max_code >> (trial % 3 * 12);
        glm::ivec4 corners;
        for (int i = 0; i < 4; ++i) corners[i] = draw(random, -limit, limit);
        const glm::ivec2 weight{draw(random, 0, one), draw(random, 0, one)};
        const shader::ExactHeight height = shader::exact_bilinear(corners, weight);
        ASSERT_TRUE(Wide{height.code} * one * one + height.fraction == wide_bilinear(corners, weight))
            << "trial " << trial;
    }
}

TEST(SurveySurface, GivesTheTightestWholeBoundsOfARectangle) {
    std::mt19937 random(2);
    const auto tile = std::make_unique<SampleTile>();
    for (std::int32_t& code : tile->codes) code = draw(random, -100'000, 100'000);
    // On a lattice of quarter cells, which holds every place where the extremes can be.
    constexpr int quarter = one / 4;
    for (int trial = 0; trial < 2000; ++trial) {
        const glm::ivec2 first = quarter * glm::ivec2{draw(random, -16, 100), draw(random, -16, 100)};
        const glm::ivec2 last = first + quarter * glm::ivec2{draw(random, 1, 12), draw(random, 1, 12)};
        Wide low = Wide{max_code} << 32;
        Wide high = -low;
        for (int z = first.y; z <= last.y; z += quarter) {
            for (int x = first.x; x <= last.x; x += quarter) {
                const glm::ivec2 at(x, z);
                const Wide height = wide_bilinear(shader::cell_corners(*tile, at >> 16), at & (one - 1));
                low = std::min(low, height);
                high = std::max(high, height);
            }
        }
        const shader::Survey survey = shader::survey_surface(*tile, first, last);
        ASSERT_EQ(survey.low, static_cast<int>(low >> 32)) << "trial " << trial;
        ASSERT_EQ(survey.high, static_cast<int>(-(-high >> 32))) << "trial " << trial;
    }
}

TEST(HeightAt, ReproducesASaddleOnMapsOfAnyShape) {
    // Bilinear interpolation reproduces this function exactly, so only the rounding of samples remains.
    const auto saddle_m = [](glm::dvec2 at_m) {
        return 120 + 0.3 * at_m.x - 0.7 * at_m.y + 0.001 * at_m.x * at_m.y;
    };
    std::mt19937 random(3);
    for (const GridShape& shape : {GridShape{2, 2, {100, 60}},
                                   {3, 700, {0.1, 0.7}},
                                   {257, 257, {1, 1}},
                                   {258, 31, {24.9, 30.8}},
                                   {523, 301, {2, 0.3}}}) {
        const World world =
            make_world(shape, [&](int x, int z) { return saddle_m(glm::dvec2(x, z) * shape.spacing_m); });
        for (int trial = 0; trial < 2000; ++trial) {
            const glm::dvec2 share = glm::dvec2{draw(random, 0, one), draw(random, 0, one)} / double{one};
            const glm::dvec2 at_m = share * shape.extent_m();
            ASSERT_NEAR(world.height_at(at_m).value_or(NAN), saddle_m(at_m), 0.0005)
                << shape.width << "x" << shape.height << " at " << at_m.x << "," << at_m.y;
        }
    }
}

TEST(HeightAt, FallsAwayFromASpikeWhereFourTilesMeet) {
    const World world =
        make_world({300, 300, {2, 4}}, [](int x, int z) { return x == 256 && z == 256 ? 800.0 : 0.0; });
    EXPECT_EQ(world.height_at({512, 1024}), 800);
    for (const glm::dvec2 side : {glm::dvec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
        EXPECT_EQ(world.height_at(glm::dvec2(512, 1024) + side * glm::dvec2(1, 1)), 800 * 0.5 * 0.75);
        EXPECT_EQ(world.height_at(glm::dvec2(512, 1024) + side * glm::dvec2(2, 1)), 0);
    }
}

TEST(HeightAt, GivesNothingOffTheMap) {
    const World world = make_world({5, 3, {2, 10}}, [](int, int) { return 7.0; });
    EXPECT_EQ(world.height_at({8, 20}), 7);
    for (const glm::dvec2 at_m :
         {glm::dvec2(-1e-9, 0), {0, -1e-9}, {8.001, 0}, {0, 20.001}, {NAN, 0}, {0, NAN}, {INFINITY, 0}})
        EXPECT_FALSE(world.height_at(at_m)) << at_m.x << "," << at_m.y;
}

}  // namespace
}  // namespace talus::test
