#include <cmath>
#include <future>
#include <set>

#include <gtest/gtest.h>
#include <glm/packing.hpp>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

std::shared_ptr<const SlopeTile> slopes_of(const World& world, TileKey key) {
    return world.data().slope_tile(key);
}

glm::vec2 slope_at(const SlopeTile& slopes, int x, int z) {
    return glm::unpackHalf2x16(slopes.slopes[z * shader::tile_slopes + x]);
}

TEST(TileLayout, CountsLevelsAndTiles) {
    struct Case {
        glm::ivec2 samples;
        int levels;
        int tiles;
    };
    for (const auto& [samples, levels, tiles] : {Case{{2, 2}, 1, 1},
                                                 {{9, 9}, 1, 1},
                                                 {{10, 2}, 2, 2},
                                                 {{257, 257}, 6, 6},
                                                 {{258, 257}, 7, 8},
                                                 {{1000, 600}, 8, 12 + 4 + 6},
                                                 {{2, max_side_samples}, 16, 2047 + 5}}) {
        const TileLayout layout(samples);
        EXPECT_EQ(layout.level_count(), levels) << samples.x << "x" << samples.y;
        EXPECT_EQ(layout.tile_count(), tiles) << samples.x << "x" << samples.y;
    }
}

TEST(TileLayout, EndsEveryLevelOnTheLastSample) {
    const TileLayout layout({1000, 600});
    EXPECT_EQ(layout.samples(3), glm::ivec2(126, 76));
    EXPECT_EQ(layout.place(0, 3, 124), 992);
    for (int level = 0; level < layout.level_count(); ++level) {
        EXPECT_EQ(layout.place(0, level, layout.cells(level).x), 999);
        EXPECT_LT(layout.place(1, level, layout.cells(level).y - 1), 599);
    }
}

TEST(TileLayout, NumbersEachTileBelowTheRootOnce) {
    const TileLayout layout({1300, 520});
    std::multiset<int> seen;
    std::vector<TileKey> open{layout.root()};
    while (!open.empty()) {
        const TileKey key = open.back();
        open.pop_back();
        seen.insert(layout.index(key));
        EXPECT_EQ(layout.key(layout.index(key)).level, key.level);
        EXPECT_EQ(layout.key(layout.index(key)).position, key.position);
        for (int quadrant = 0; quadrant < 4 && key.level > 0; ++quadrant)
            if (layout.contains(key.child(quadrant))) open.push_back(key.child(quadrant));
    }
    EXPECT_EQ(std::ssize(seen), layout.tile_count());
    for (int index = 0; index < layout.tile_count(); ++index) EXPECT_EQ(seen.count(index), 1U) << index;
    EXPECT_EQ(layout.index({0, {2, 1}}), 6 + 2);
}

/// Each sample's height says where it stands.
double address_m(int x, int z) {
    return x + z / 1024.0;
}

TEST(Pyramid, LevelsHoldEverySecondSampleAndTheLast) {
    const World world = make_world({600, 271}, address_m);
    ASSERT_EQ(world.info().level_count, 8);
    for (int level = 0; level < 8; ++level) {
        const HeightGrid grid = must(world.read_grid(level));
        const GridShape shape{(598 >> level) + 2, (269 >> level) + 2};
        const HeightGrid expected = make_grid(shape, [&](int x, int z) {
            return address_m(std::min(x << level, 599), std::min(z << level, 270));
        });
        EXPECT_EQ(grid.shape.width, shape.width);
        EXPECT_TRUE(grid.codes == expected.codes) << "level " << level;
    }
    EXPECT_FALSE(world.read_grid(-1));
    EXPECT_FALSE(world.read_grid(8));
}

TEST(Pyramid, TileBordersHoldTheNeighboursOrRepeatTheEdge) {
    const World world = make_world({600, 271}, address_m);
    for (const glm::ivec2 position : {glm::ivec2(0, 0), {1, 0}, {2, 1}}) {
        const auto tile = world.data().height_tile({0, position});
        for (int z = -4; z <= 260; ++z) {
            for (int x = -4; x <= 260; ++x) {
                const glm::ivec2 at = glm::clamp(position * 256 + glm::ivec2(x, z), {0, 0}, {599, 270});
                ASSERT_EQ(world.data().height_m(tile->samples(x, z)), address_m(at.x, at.y));
            }
        }
    }
}

class SlopesOfAPlane : public testing::TestWithParam<GridShape> {};

TEST_P(SlopesOfAPlane, AreTheSameAtEveryLevelAndEdge) {
    const auto plane_m = [](int x, int z) { return 0.53 * (2 * x) - 0.27 * (5 * z); };
    const World world = make_world(GetParam(), plane_m);
    const TileLayout& layout = world.data().layout();
    for (int index = 0; index < layout.tile_count(); ++index) {
        const TileKey key = layout.key(index);
        const auto slopes = slopes_of(world, key);
        const glm::ivec2 last = glm::min(layout.cells(key.level) - key.position * 256, 256);
        for (int z = 0; z <= last.y; ++z)
            for (int x = 0; x <= last.x; ++x)
                ASSERT_LT(glm::distance(slope_at(*slopes, x, z), glm::vec2(0.53, -0.27)), 0.01)
                    << "level " << key.level << " at " << x << "," << z;
    }
}

// With last cells one sample wide, and as a strip.
INSTANTIATE_TEST_SUITE_P(Shapes, SlopesOfAPlane,
                         testing::Values(GridShape{257, 65, {2, 5}}, GridShape{300, 262, {2, 5}},
                                         GridShape{514, 258, {2, 5}}, GridShape{2000, 2, {2, 5}}));

TEST(Slopes, OfABowlAreItsDerivatives) {
    const World world = make_world({40, 40, {2, 4}}, [](int x, int z) { return (x * x + 3 * z * z) / 16.0; });
    const glm::vec2 slope = slope_at(*slopes_of(world, {0, {0, 0}}), 10, 20);
    EXPECT_EQ(slope, glm::vec2(2 * 10 / 16.0 / 2, 6 * 20 / 16.0 / 4));
}

TEST(Slopes, AgreeWhereTilesMeet) {
    const World world = make_world({600, 530, {3, 2}}, rough_hills(300));
    for (int level = 0; level < 2; ++level) {
        const auto first = slopes_of(world, {level, {0, 0}});
        const auto east = slopes_of(world, {level, {1, 0}});
        const auto south = slopes_of(world, {level, {0, 1}});
        for (int i = 0; i <= 256; ++i) {
            ASSERT_EQ(slope_at(*first, 256, i), slope_at(*east, 0, i));
            ASSERT_EQ(slope_at(*first, i, 256), slope_at(*south, i, 0));
        }
    }
}

TEST(Slopes, DoNotAliasRipplesIntoCoarseLevels) {
    // Every second sample of this ripple would show a false wave, with slopes up to 0.18.
    const World world = make_world({129, 129}, [](int x, int) { return std::cos(x * 2.95); });
    const auto slopes = slopes_of(world, {1, {0, 0}});
    for (int x = 2; x < 63; ++x) EXPECT_NEAR(slope_at(*slopes, x, 30).x, 0, 0.01) << x;
}

TEST(TileCache, DropsTheTileUsedLongestAgo) {
    const World world =
        must(World::from_grid(make_grid({769, 2}, address_m), {.cache_bytes = 2 * sizeof(TileData)}));
    const auto use = [&](int column) { return std::weak_ptr(world.data().height_tile({0, {column, 0}})); };
    const auto first = use(0);
    const auto second = use(1);
    EXPECT_EQ(use(0).lock(), first.lock());
    const auto third = use(2);
    EXPECT_FALSE(first.expired());
    EXPECT_TRUE(second.expired());
    EXPECT_FALSE(third.expired());
}

TEST(TileCache, ServesManyThreadsWithNoRoomAtAll) {
    const World world = must(World::from_grid(make_grid({1025, 3}, address_m), {.cache_bytes = 0}));
    const auto count_wrong = [&](int stride) {
        int wrong = 0;
        for (int i = 0; i < 100; ++i) {
            const int x = i * stride % 1025;
            if (world.height_at({x, 1}) != address_m(x, 1)) ++wrong;
        }
        return wrong;
    };
    std::vector<std::future<int>> readers;
    for (const int stride : {101, 257, 389, 613})
        readers.push_back(std::async(std::launch::async, count_wrong, stride));
    for (auto& reader : readers) EXPECT_EQ(reader.get(), 0);
}

}  // namespace
}  // namespace talus::test
