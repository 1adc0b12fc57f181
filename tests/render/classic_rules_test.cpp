// The rules that promise no bound: they do what their formulas say, and never crack.
#include <algorithm>

#include <gmock/gmock.h>

#include "render/drawing.hpp"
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

/// Back faces are culled, so a ray through a crack meets nothing. From above the highest ground, any ray that
/// gets to the lowest within the map must have met the mesh.
int count_holes(const World& world, const Camera& camera, const Picture& picture) {
    int holes = 0;
    int covered = 0;
    for (int pixel = 0; pixel < std::ssize(picture.distance_m); ++pixel) {
        const glm::dvec3 ray =
            camera.ray(glm::dvec2(pixel % camera.size_px.x, pixel / camera.size_px.x) + 0.5);
        const glm::dvec3 floor_m = camera.eye_m + ray * (world.info().min_m - camera.eye_m.y) / ray.y;
        const glm::dvec2 place_m(floor_m.x, floor_m.z);
        if (ray.y >= 0 || glm::clamp(place_m, glm::dvec2(1), world.info().shape.extent_m() - 1.0) != place_m)
            continue;
        ++(picture.distance_m[pixel] > 0 ? covered : holes);
    }
    EXPECT_GT(covered, std::ssize(picture.distance_m) / 5);
    return holes;
}

void expect_no_cracks(const World& world, vulkan::Offscreen& offscreen,
                      const vulkan::RendererSettings& settings) {
    must(offscreen.change(settings));
    const glm::dvec2 extent_m = world.info().shape.extent_m();
    const int view_count = is_thorough() ? 24 : 2;
    for (int view = 0; view < view_count; ++view) {
        const glm::dvec2 share =
            glm::fract(glm::dvec2(0.41, 0.47) + glm::dvec2(0.4548, 0.3698) * static_cast<double>(view));
        const glm::dvec3 eye_m(share.x * extent_m.x, world.info().max_m + 20 + 90 * (view % 2),
                               share.y * extent_m.y);
        const Camera camera = camera_at(eye_m, {extent_m.x / 2, -0.2 * extent_m.x, extent_m.y / 2}, 100,
                                        is_thorough() ? glm::ivec2(1920, 1080) : glm::ivec2(480, 270));
        const Picture picture = must(offscreen.render(camera, plain));
        EXPECT_EQ(count_holes(world, camera, picture), 0)
            << name_of(settings.detail.lod) << ", view " << view;
        EXPECT_FALSE(picture.statistics.bound_met);
    }
}

std::shared_ptr<const ImportanceMap> blotches() {
    ImportanceMap map{{7, 5}};
    for (int pixel = 0; pixel < 35; ++pixel) map.values.push_back(static_cast<std::uint8_t>(pixel * 101));
    return std::make_shared<ImportanceMap>(map);
}

TEST(FactorRules, NeverCrackAcrossPatchesOrTiles) {
    const World world = make_world({700, 540, {5, 7}}, rough_hills(500));
    vulkan::Offscreen offscreen = make_offscreen(world);
    int turn = 0;
    for (const Lod lod : {Lod::fixed, Lod::distance, Lod::exponential, Lod::edge}) {
        for (const FactorSpacing spacing : spacings) {
            ++turn;
            const FactorSettings factors{.greatest = 24,
                                         .fixed = 3.3,
                                         .far_m = 1500,
                                         .cutoff_m = 1500,
                                         .spacing = spacing,
                                         .inside = turn % 2 == 0 ? InsideFactor::mean : InsideFactor::maximum,
                                         .inside_scale = 0.8,
                                         .normal_boost = 10,
                                         .importance = blotches(),
                                         .patches_across = 24};
            expect_no_cracks(
                world, offscreen,
                {.detail = {.lod = lod, .max_triangles = turn % 4 == 0 ? 9000U : 0, .factors = factors}});
        }
    }
}

TEST(FactorRules, NeverCrackWhenHeightsComeFromACoarserLevel) {
    const World world = make_world({1100, 1030, {3, 3}}, rough_hills(500));
    const vulkan::RendererSettings small{
        .memory_bytes = vulkan::min_memory_bytes,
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
    const Judge judge = must(Judge::create(world));
    const auto worst_px = [&](const Detail& detail) {
        const Picture picture = must(make_offscreen(world, {.detail = detail}).render(camera, plain));
        return must(judge.judge(camera, picture.distance_m, 1)).worst.error_px;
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
