// The classic rules' maths, on the CPU.

#include <numbers>

#include <gmock/gmock.h>

#include "lod/chunk_selection.hpp"
#include "lod/factor_grid.hpp"
#include "residency/residency.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/viewpoints.hpp"

namespace talus::test {
namespace {

constexpr TileLimits ample{2048, 2048};

/// The factor of an edge that runs east from sample 100,100, where the ground is at 0, for 20 cells of 10 m.
double factor_of_edge(
    const Detail& detail, glm::dvec3 from_middle_m,
    const HeightFunction& height_m = [](int, int) { return 0.0; }) {
    const World world = make_world({257, 257, {10, 10}}, height_m);
    const glm::dvec3 eye_m = glm::dvec3(1100, 0, 1000) + from_middle_m;
    const Camera camera =
        must(make_camera({eye_m, eye_m + glm::dvec3(1, 0, 0), {0, 1, 0}, 90, {1000, 1000}}));
    return shader::edge_factor(make_view_geometry(world.info(), camera),
                               make_view_factors(world.data(), camera, detail, 0), {},
                               world.data().height_tile({})->samples, {100, 100}, {120, 100}, 128);
}

TEST(EdgeFactor, FollowsEachFormula) {
    Detail distance{.lod = Lod::distance,
                    .factors = {.least = 2, .greatest = 34, .near_m = 100, .far_m = 500}};
    EXPECT_NEAR(factor_of_edge(distance, {0, 50, 0}), 34, 1e-4);
    EXPECT_NEAR(factor_of_edge(distance, {0, 120, 160}), 34 - 32 * 0.25, 1e-4);
    EXPECT_NEAR(factor_of_edge(distance, {0, 900, 0}), 2, 1e-4);
    distance.factors.curve = DistanceCurve::smoothstep;
    EXPECT_NEAR(factor_of_edge(distance, {0, 120, 160}), 34 - 32 * (3 / 16.0 - 2 / 64.0), 1e-4);

    const Detail exponential{.lod = Lod::exponential, .factors = {.least = 3, .falloff_per_m = 0.005}};
    EXPECT_NEAR(factor_of_edge(exponential, {0, 120, 160}), 64 / std::numbers::e, 1e-4);
    EXPECT_NEAR(factor_of_edge(exponential, {0, 5000, 0}), 3, 1e-4);
}

TEST(EdgeFactor, ByLengthIsTheSameAheadBesideAndBehindTheEye) {
    // 200 m at 1,000 m, with a focal length of 500 px.
    const Detail edge{.lod = Lod::edge, .factors = {.least = 2, .cutoff_m = 1100, .edge_px = 8}};
    for (const glm::dvec3 offset_m : {glm::dvec3(-800, 600, 0), {0, 600, 800}, {800, 600, 0}})
        EXPECT_NEAR(factor_of_edge(edge, offset_m), 100 / 8.0, 1e-4);
    EXPECT_EQ(factor_of_edge(edge, {0, 0, 0}), 64);
    EXPECT_EQ(factor_of_edge(edge, {0, 1101, 0}), 1);
}

TEST(EdgeFactor, IsBoostedByTheVarianceOfItsNormals) {
    // Of nine points, four face 45 degrees west, four east and one up.
    const HeightFunction roof = [](int x, int) { return 100.0 - 10 * std::abs(x - 110); };
    const double mean = (8 / std::numbers::sqrt2 + 1) / 9;
    const Detail boosted{.lod = Lod::fixed, .factors = {.fixed = 10, .normal_boost = 1}};
    EXPECT_NEAR(factor_of_edge(boosted, {0, 500, 0}, roof), 10 * (2 - mean * mean), 1e-4);
    EXPECT_NEAR(factor_of_edge(boosted, {0, 500, 0}, [](int x, int z) { return 30.0 * x - z; }), 10, 1e-4);
}

TEST(InsideFactor, IsTheScaledMaximumOrMeanOfTheEdges) {
    shader::ViewFactors rules{.greatest = 12, .inside_scale = 0.75f};
    EXPECT_EQ(shader::patch_levels(rules, {2, 4, 6, 12}, 0).inside, 9);
    rules.inside_is_mean = 1;
    EXPECT_EQ(shader::patch_levels(rules, {2, 4, 6, 12}, 0).inside, 4.5f);
    rules.inside_scale = 4;
    EXPECT_EQ(shader::patch_levels(rules, {2, 4, 6, 12}, 0).inside, 12);
    EXPECT_EQ(shader::patch_levels(rules, {1, 4, 6, 12}, shader::factor_steps_per_halving).edges,
              glm::vec4(1, 2, 3, 6));
    EXPECT_EQ(shader::patch_levels(rules, {1, 4, 6, 12}, 8 * shader::factor_steps_per_halving).inside, 1);
}

TEST(FactorDefaults, ScaleWithTheMap) {
    for (const Lod lod : {Lod::distance, Lod::exponential, Lod::edge}) {
        const auto factor_at_scale = [&](double spacing_m) {
            const World world = make_world({129, 129, glm::dvec2(spacing_m)}, [](int, int) { return 0.0; });
            const Camera camera = must(make_camera({}));
            return shader::rule_factor(make_view_factors(world.data(), camera, {.lod = lod}, 0),
                                       static_cast<float>(2 * spacing_m), static_cast<float>(50 * spacing_m));
        };
        EXPECT_NEAR(factor_at_scale(0.01), factor_at_scale(900), 1e-3);
        EXPECT_THAT(factor_at_scale(1), testing::AllOf(testing::Gt(2), testing::Lt(50)));
    }
}

TEST(FactorDefaults, GiveASmallMapFewPatches) {
    EXPECT_EQ(factor_reach({}, {65, 65}).patches_across, 4);
    EXPECT_EQ(factor_reach({}, {300, 1025}).patches_across, 16);
    EXPECT_EQ(factor_reach({}, {32'769, 32'769}).patches_across, 64);
}

TEST(ImportanceTable, KeepsASingleBrightPixel) {
    const World world = make_world({101, 65}, [](int, int) { return 0.0; });
    ImportanceMap map{{1000, 640}, std::vector<std::uint8_t>(640'000, 9)};
    map.values[319 * 1000 + 999] = 200;
    const shader::ViewFactors factors =
        make_view_factors(world.data(), Camera(), {.factors = {.patches_across = 4}}, 0);
    ImportanceTable table;
    EXPECT_THAT(table.values(std::make_shared<ImportanceMap>(map), world.data().layout(), factors),
                testing::ElementsAre(9, 9, 9, 200, 9, 9, 9, 9));
}

TEST(ChunkTables, TileTheChunkAndUseNoOddVertexOfAStitchedSide) {
    const std::vector<std::uint16_t> indices = make_chunk_tables();
    for (shader::uint sides = 0; sides < 16; ++sides) {
        int twice_area = 0;
        for (int triangle = 0; triangle < chunk_triangles(sides); ++triangle) {
            std::array<glm::ivec2, 3> at{};
            for (int corner = 0; corner < 3; ++corner) {
                const int index = indices[sides * chunk_table_stride + 3 * triangle + corner];
                const glm::ivec2 v = at[corner] = {index % 65, index / 65};
                const std::array odd_on{v.x == 0 && v.y % 2 == 1, v.y == 0 && v.x % 2 == 1,
                                        v.x == 64 && v.y % 2 == 1, v.y == 64 && v.x % 2 == 1};
                for (int side = 0; side < 4; ++side) ASSERT_FALSE(odd_on[side] && (sides >> side & 1) != 0);
            }
            const int twice =
                (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
            ASSERT_GT(twice, 0);
            twice_area += twice;
        }
        EXPECT_EQ(twice_area, 2 * 64 * 64) << sides;
    }
}

/// Compares every two chunks that share an edge, and returns how many of those edges are stitched.
int expect_stitched_where_levels_differ(std::span<const shader::ViewTile> chunks) {
    const auto corner_of = [](const shader::ViewTile& chunk) {
        return chunk.origin + ((chunk.first_fine >> 16) << chunk.level);
    };
    int stitched = 0;
    for (const shader::ViewTile& chunk : chunks) {
        const int width = 64 << chunk.level;
        const std::array<glm::ivec2, 4> beyond{{{-1, 0}, {0, -1}, {width, 0}, {0, width}}};
        for (const shader::ViewTile& other : chunks) {
            for (int side = 0; side < 4; ++side) {
                const glm::ivec2 within = corner_of(chunk) + beyond[side] - corner_of(other);
                if (glm::clamp(within, 0, (64 << other.level) - 1) != within) continue;
                EXPECT_LE(other.level, chunk.level + 1);
                EXPECT_EQ((chunk.quadrants >> side & 1) != 0, other.level > chunk.level);
                stitched += other.level > chunk.level ? 1 : 0;
            }
        }
    }
    return stitched;
}

void select_all_chunks(const World& world, const shader::ViewGeometry& geometry, const Detail& detail,
                       TileLimits limits, std::vector<shader::ViewTile>& chunks, std::vector<int>& stored) {
    Residency residency(world.data(), {world.info().tile_count});
    do {
        residency.start(limits.stored_tiles);
        select_chunks(residency, geometry, detail, limits, chunks, stored);
    } while (residency.wait_for_missing());
}

TEST(ChunkSelection, KeepsNeighboursWithinOneLevelBesideTowers) {
    const World world = make_world({1500, 1100, {1, 2}},
                                   [](int x, int z) { return (x / 90 + z / 130) % 5 == 0 ? 2000.0 : 0.0; });
    std::vector<shader::ViewTile> chunks;
    std::vector<int> stored;
    int stitched = 0;
    for (const auto& [name, view] : must(hard_viewpoints(world, 40, 1))) {
        const shader::ViewGeometry geometry = make_view_geometry(world.info(), must(make_camera(view)));
        select_all_chunks(world, geometry, {.chunk_distance = min_chunk_distance}, ample, chunks, stored);
        stitched += expect_stitched_where_levels_differ(chunks);
        select_all_chunks(world, geometry, {}, {2048, 8}, chunks, stored);
        EXPECT_LE(stored.size(), 8);
        stitched += expect_stitched_where_levels_differ(chunks);
    }
    EXPECT_GT(stitched, 100);
}

TEST(ChunkSelection, SplitsUnderAMultipleOfTheWidth) {
    const World world = make_world({129, 129, {2, 2}}, [](int, int) { return 0.0; });
    const auto count_from = [&](double height_m) {
        std::vector<shader::ViewTile> chunks;
        std::vector<int> stored;
        const Camera camera = must(make_camera({{100, height_m, 100}, {100, 0, 100}}));
        select_all_chunks(world, make_view_geometry(world.info(), camera), {.chunk_distance = 2}, ample,
                          chunks, stored);
        return chunks.size();
    };
    EXPECT_EQ(count_from(513), 1);
    EXPECT_EQ(count_from(511), 4);
}

}  // namespace
}  // namespace talus::test
