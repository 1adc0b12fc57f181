// The rules that promise no bound: they do what their formulas say, and never crack.
#include <algorithm>

#include <gmock/gmock.h>

#include "render/cracks.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

constexpr std::array spacings{FactorSpacing::integer, FactorSpacing::fractional_odd,
                              FactorSpacing::fractional_even};

/// 2,560 m a side, so that eight patches across are 320 m wide.
World flat_square() {
    return make_world({257, 257, {10, 10}}, [](int, int) { return 0.0; });
}

Camera over_all_of(const World& world) {
    const glm::dvec2 centre_m = world.info().shape.extent_m() / 2.0;
    return camera_at({centre_m.x, world.info().max_m + 3 * std::max(centre_m.x, centre_m.y), centre_m.y},
                     {centre_m.x, 0, centre_m.y});
}

FrameStatistics statistics_under(vulkan::Offscreen& offscreen, const Detail& detail, const Camera& camera) {
    must(offscreen.change({.detail = detail}));
    return must(offscreen.measure(camera, plain));
}

void expect_no_cracks(const World& world, vulkan::Offscreen& offscreen,
                      const vulkan::RendererSettings& settings) {
    must(offscreen.change(settings));
    expect_no_cracks_in(world, [&](const Camera& camera) { return must(offscreen.render(camera, plain)); });
}

TEST(FactorRules, NeverCrackAcrossPatchesOrTiles) {
    const World world = make_world({700, 540, {5, 7}}, rough_hills(500));
    vulkan::Offscreen offscreen = make_offscreen(world);
    for (const Detail& detail : uneven_factor_rules()) expect_no_cracks(world, offscreen, {.detail = detail});
}

TEST(FactorRules, NeverCrackWhenHeightsComeFromACoarserLevel) {
    const World world = make_world({1100, 1030, {3, 3}}, rough_hills(500));
    const vulkan::RendererSettings small{
        .memory_bytes = min_memory_bytes,
        .detail = {.lod = Lod::edge, .factors = {.spacing = FactorSpacing::fractional_odd}}};
    vulkan::Offscreen offscreen = make_offscreen(world, small);
    expect_no_cracks(world, offscreen, small);
}

TEST(FactorRules, GiveTheTrianglesOfTheirFormulas) {
    const World world = flat_square();
    vulkan::Offscreen offscreen = make_offscreen(world);
    const auto per_patch = [&](Lod lod, FactorSettings factors) {
        factors.patches_across = 8;
        return static_cast<double>(
                   statistics_under(offscreen, {.lod = lod, .factors = factors}, over_all_of(world))
                       .triangles) /
               64;
    };
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 7}), 2 * 7 * 7);
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 64}), 2 * 64 * 64);
    EXPECT_EQ(per_patch(Lod::fixed, {.least = 9, .fixed = 7}), 2 * 9 * 9);
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 64, .spacing = FactorSpacing::fractional_odd}), 2 * 63 * 63);
    for (const FactorSpacing spacing : spacings)
        EXPECT_EQ(per_patch(Lod::edge, {.greatest = 1, .spacing = spacing}), 2);

    // Every edge is from 3,840 to 4,200 m away, and 11.9 to 13 px long.
    EXPECT_EQ(per_patch(Lod::distance, {.greatest = 12, .near_m = 4300, .far_m = 5000}), 2 * 12 * 12);
    EXPECT_EQ(per_patch(Lod::distance, {.least = 3, .near_m = 10, .far_m = 3800}), 2 * 3 * 3);
    EXPECT_EQ(per_patch(Lod::exponential, {.greatest = 20, .falloff_per_m = std::log(20 / 3.5) / 4020}),
              2 * 4 * 4);
    EXPECT_EQ(per_patch(Lod::edge, {.edge_px = 2.8}), 2 * 5 * 5);
    EXPECT_EQ(per_patch(Lod::edge, {.least = 2, .cutoff_m = 3800, .edge_px = 2.8}), 2);

    const auto painted = [](std::uint8_t value) {
        return std::make_shared<ImportanceMap>(ImportanceMap{{1, 1}, {value}});
    };
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 8, .importance = painted(255)}), 2 * 32 * 32);
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 8, .importance = painted(128)}), 2 * 8 * 8);
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 8, .importance = painted(0)}), 2 * 2 * 2);
    EXPECT_EQ(per_patch(Lod::fixed, {.fixed = 8, .normal_boost = 50}), 2 * 8 * 8) << "on a plane";
}

TEST(FactorRules, ReachTheSurfaceWithAVertexOnEverySample) {
    // No cell has a twist, so triangles between neighbouring samples are the surface itself.
    const World world =
        make_world({513, 321, {4, 4}}, [](int x, int z) { return 3.0 * (x * x % 11) + 2.0 * (z * z % 7); });
    const Camera camera = camera_at({1000, 90, 700}, {1100, 0, 1000}, 40);
    const Checker checker = must(Checker::create(world));
    const auto worst_px = [&](const Detail& detail) {
        const Picture picture = must(make_offscreen(world, {.detail = detail}).render(camera, plain));
        return must(checker.check(camera, picture.distance_m, 1)).worst.error_px;
    };
    EXPECT_LT(worst_px({.lod = Lod::fixed, .factors = {.fixed = 64}}), 0.02);
    EXPECT_LT(worst_px({.lod = Lod::chunks, .chunk_distance = 8}), 0.02);
    EXPECT_GT(worst_px({.lod = Lod::fixed, .factors = {.fixed = 32}}), 2);
}

TEST(ClassicRules, LowerTheirDetailToFitABudget) {
    const World world = make_world({1025, 1025, {4, 4}}, rough_hills(300));
    const Camera camera = camera_at({100, 400, 100}, {2000, 0, 2000});
    vulkan::Offscreen offscreen = make_offscreen(world);
    for (const Lod lod : {Lod::fixed, Lod::distance, Lod::exponential, Lod::edge, Lod::chunks}) {
        const FrameStatistics statistics = statistics_under(
            offscreen,
            {.lod = lod, .max_triangles = 100'000, .factors = {.edge_px = 0.5, .patches_across = 32}},
            camera);
        EXPECT_THAT(statistics.triangles,
                    testing::AllOf(testing::Le(100'000), testing::Gt(lod == Lod::chunks ? 25'000 : 70'000)))
            << name_of(lod);
        EXPECT_LT(statistics.detail_scale, 1);
        EXPECT_EQ(statistics.lod, lod);
        EXPECT_EQ(statistics.path, path_needed_by(lod));
    }
}

TEST(Chunks, NeverCrackEvenBesideCliffs) {
    const HeightFunction hilly = rough_hills(300);
    const World world = make_world({1100, 930, {2, 3}},
                                   [&](int x, int z) { return hilly(x, z) + (x > 500 + z / 4 ? 900 : 0); });
    vulkan::Offscreen offscreen = make_offscreen(world);
    for (const double distance : {min_chunk_distance, 2.0})
        expect_no_cracks(world, offscreen, {.detail = {.lod = Lod::chunks, .chunk_distance = distance}});
}

TEST(ClassicRules, DrawTheSmallestMapAndAViewOfNothing) {
    const World world = make_world({2, 2, {100, 60}}, [](int x, int z) { return 4.0 * x * z; });
    vulkan::Offscreen offscreen = make_offscreen(world);
    for (const Lod lod : {Lod::distance, Lod::chunks}) {
        must(offscreen.change({.detail = {.lod = lod}}));
        const Camera camera = camera_at({50, 60, 30}, {50, 0, 30});
        EXPECT_EQ(count_holes(world, camera, must(offscreen.render(camera, plain))), 0);
        EXPECT_EQ(
            must(offscreen.measure(camera_at({50, 60, 30}, {50, 99, 30}), {.show = Show::error})).triangles,
            0);
    }
}

TEST(Change, TakesEffectAtOnceAndLeavesNoTrace) {
    const World world = hills();
    const Camera camera = camera_at({300, 600, 300}, {1500, 200, 1400});
    vulkan::Offscreen offscreen = make_offscreen(world);
    const Picture first = must(offscreen.render(camera));

    const vulkan::RendererSettings chunks{.detail = with_quality({.lod = Lod::chunks}, Quality::low)};
    must(offscreen.submit(camera));
    must(offscreen.change(chunks));
    must(offscreen.submit(camera));
    EXPECT_THAT(error_of(offscreen.change({.path = Path::compute, .detail = {.lod = Lod::edge}})),
                testing::HasSubstr("tessellation path"));
    EXPECT_THAT(error_of(offscreen.change({.memory_bytes = 1 << 24})), testing::HasSubstr("memory"));
    EXPECT_EQ(offscreen.settings().detail, chunks.detail);
    must(offscreen.change({}));
    must(offscreen.submit(camera));

    std::array<Picture, 3> pictures;
    for (Picture& picture : pictures) must(offscreen.receive(picture));
    EXPECT_TRUE(pictures[0].color == first.color);
    EXPECT_TRUE(pictures[1].color == must(make_offscreen(world, chunks).render(camera)).color);
    EXPECT_TRUE(pictures[2].color == first.color);
}

}  // namespace
}  // namespace talus::test
