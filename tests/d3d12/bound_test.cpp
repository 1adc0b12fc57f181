// The promise, through Direct3D 12: every pixel within the error, and no crack.
#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>

#include "d3d12/offscreens.hpp"
#include "render/cracks.hpp"
#include "support/appearances.hpp"
#include "support/served_world.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

int unmet_views(const World& world, const Detail& detail, int view_count, glm::ivec2 size_px,
                Tuning tuning = Tuning::automatic, Path path = Path::automatic) {
    d3d12::Offscreen offscreen = make_direct3d(world);
    return expect_bound_of(
        world, detail, is_thorough() ? 15 * view_count : view_count,
        is_thorough() ? glm::ivec2(640, 360) : size_px, [&](const Camera& camera, double error_px) {
            must(offscreen.change(
                {.pixel_error = error_px, .path = path, .tuning = tuning, .detail = detail}));
            return must(offscreen.render(camera, plain));
        });
}

TEST(Direct3DBound, HoldsOnHardTerrains) {
    // CTest has lavapipe leave shaders unoptimised. Here they run for so long that optimising them pays.
    unsetenv("GALLIVM_PERF");  // NOLINT(concurrency-mt-unsafe): there is no other thread yet.
    for (const auto& [name, shape, height_m] : hard_terrains()) {
        SCOPED_TRACE(name);
        const World world = make_world(shape, height_m);
        for (const Path path : all_paths)
            EXPECT_LE(unmet_views(world, {}, 8, {160, 90}, Tuning::automatic, path),
                      allowed_unmet_views(world))
                << path;
    }
}

TEST(Direct3DBound, HoldsOnDisplacedGroundThatMorphs) {
    const World world = covered(make_world({270, 140, {2, 2}}, rough_hills(60)), stony_slopes());
    EXPECT_EQ(unmet_views(world, {.morph = true}, 4, {120, 68}), 0);
}

TEST(Direct3DBound, IsRelaxedToFitABudget) {
    EXPECT_GT(unmet_views(hills(), {.max_triangles = 8000}, 6, {160, 90}), 0);
}

TEST(Direct3DBound, HoldsWithNoCrackUnderTheTuningThatAGpuGets) {
    const World world = make_world({700, 540, {5, 7}}, rough_hills(500));
    EXPECT_EQ(unmet_views(world, {}, 8, {160, 90}, Tuning::gpu), 0);
    const Detail capped{.morph = true, .max_triangles = 20'000};
    EXPECT_GT(unmet_views(world, capped, 4, {160, 90}, Tuning::gpu), 0);
    d3d12::Offscreen offscreen = make_direct3d(world, {.tuning = Tuning::gpu, .detail = capped});
    expect_no_cracks_in(world, [&](const Camera& camera) { return must(offscreen.render(camera, plain)); });
}

TEST(Direct3DBound, IsNotMetForAnEyeUnderTheGround) {
    const World world = hills();
    d3d12::Offscreen offscreen = make_direct3d(world);
    expect_bound_only_above_ground(
        world, [&](const Camera& camera) { return must(offscreen.render(camera, plain)); });
}

TEST(Direct3DBound, HoldsInTheFrameAfterACraterWithNoTileUploadedForIt) {
    LiveWorld live(make_world({700, 530, {4, 4}}, rough_hills(150)));
    d3d12::Offscreen offscreen = make_direct3d(live);
    const Camera camera = camera_at(above(live.now(), {850, 800}, 90), above(live.now(), {1024, 1024}, 0));
    const Picture before = must(offscreen.render(camera, plain));
    must(offscreen.change({.loading = Loading::background}));

    must(live.apply(Crater{{1020, 1027}, 128, 200}));  // On the corner of four tiles.
    const Picture after = must(offscreen.render(camera, plain));
    EXPECT_TRUE(after.statistics.bound_met);
    EXPECT_EQ(after.statistics.uploaded_tiles, 0);
    EXPECT_EQ(pixels_beyond(1, live.now(), camera, after), 0);
    EXPECT_GT(pixels_beyond(1, live.now(), camera, before), 1000);
}

TEST(Direct3DCracks, NoClassicRuleHasAny) {
    const World world = make_world({700, 540, {5, 7}}, rough_hills(500));
    d3d12::Offscreen offscreen = make_direct3d(world);
    std::vector<Detail> rules = uneven_factor_rules();
    rules.push_back({.lod = Lod::chunks});
    for (const Detail& detail : rules) {
        must(offscreen.change({.detail = detail}));
        expect_no_cracks_in(world,
                            [&](const Camera& camera) { return must(offscreen.render(camera, plain)); });
    }
}

TEST(Direct3DCracks, NoneOpensWhileTilesStreamThroughSmallPoolsOverABadNetwork) {
    const World original = make_world({1300, 1300}, rough_hills(120));
    const auto served = std::make_shared<ServedWorld>(original, ReadHints{8, 0, 0});
    d3d12::Offscreen offscreen = make_direct3d(
        must(World::open(served)),
        {.memory_bytes = std::size_t{20} << 20, .loading = Loading::background, .max_uploads_per_frame = 1});
    served->set_mischief(bad_network(1));
    int partial_frames = 0;
    int uploads = 0;
    // Where tiles meet, and every ray meets the map.
    for (const glm::dvec2 position_m : {glm::dvec2(510, 515), {1020, 250}, {260, 1030}, {510, 515}}) {
        const glm::dvec3 eye_m = above(original, position_m, 30);
        const Camera camera = camera_at(eye_m, eye_m + glm::dvec3(0.5, -1.2, 0.5), 60, {120, 68});
        Picture picture;
        uploads = 0;
        wait_until("the frame is complete", [&] {
            picture = must(offscreen.render(camera, plain));
            EXPECT_EQ(std::ranges::count(picture.distance_m, 0.0f), 0);
            uploads += picture.statistics.uploaded_tiles;
            partial_frames += picture.statistics.missing_tiles.needed > 0 ? 1 : 0;
            return picture.statistics.missing_tiles.needed == 0;
        });
        EXPECT_TRUE(picture.statistics.bound_met);
        EXPECT_EQ(pixels_beyond(1, original, camera, picture), 0);
    }
    EXPECT_GT(partial_frames, 5);
    EXPECT_GT(uploads, 0) << "the first place's tiles were pushed out, and came back";
}

}  // namespace
}  // namespace talus::test
