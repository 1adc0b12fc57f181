#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "support/appearances.hpp"
#include "support/random_edits.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

vulkan::Offscreen follow(const LiveWorld& live, const vulkan::RendererSettings& settings = {}) {
    return must(vulkan::Offscreen::create(live, {.renderer = settings, .validate = !is_thorough()}));
}

TEST(DrawnEdits, AreInTheNextFrameWithinTheBoundWithNoTileUploadedForThem) {
    const World first = make_world({700, 530, {4, 4}}, rough_hills(150));
    for (const Path path : all_paths) {
        LiveWorld live(first);
        vulkan::Offscreen offscreen = follow(live, {.path = path});
        const Camera camera = camera_at(above(first, {850, 800}, 90), above(first, {1024, 1024}, 0));
        const Picture before = must(offscreen.render(camera, plain));
        vulkan::RendererSettings settings = offscreen.settings();
        settings.loading = Loading::background;
        must(offscreen.change(settings));

        // On the corner of four tiles, and far below the map's lowest point.
        must(live.apply(Crater{{1020, 1027}, 128, 200}));
        const Picture after = must(offscreen.render(camera, plain));
        EXPECT_TRUE(after.statistics.bound_met) << path;
        EXPECT_EQ(after.statistics.uploaded_tiles, 0);
        const Checker checker = must(Checker::create(live.now()));
        EXPECT_TRUE(must(checker.check(camera, after.distance_m, 1)).passed()) << path;
        EXPECT_GT(must(checker.check(camera, before.distance_m, 1)).failed_pixels, 1000);
        if (!is_thorough()) break;  // All paths read the same pools.
    }
}

/// Shadows, occlusion, normals, holes, paint and displacement too must be as from an empty cache.
TEST(DrawnEdits, GiveThePictureOfARendererThatStartsAfterThem) {
    LiveWorld live(covered(make_world({330, 270}, rough_hills(30)), stony_slopes()));
    must(live.apply(Hole{{10, 10}, 2}));  // So that one set of pipelines serves throughout.
    vulkan::Offscreen offscreen = follow(live);
    must(live.apply(Raise{{{200, 200}, 40}, 9}));
    const std::array cameras{camera_at({200, 75, 190}, {256, 0, 256}, 70, {160, 90}),
                             camera_at({165, 500, 400}, {165, 0, 135}, 50, {160, 90})};
    RandomEdits edits(live.now().info(), 2, 25);
    for (int round = 0; round < 6; ++round) {
        must(offscreen.render(cameras[round % 2]));
        for (int count = 0; count < 8; ++count) {
            must(live.apply(edits.next()));
            if (live.now().info().max_m > 70) must(live.undo());
        }
    }
    vulkan::Offscreen fresh = make_offscreen(must(live.now().with(live.now().appearance())));
    for (const Camera& camera : cameras) {
        const Picture mended = must(offscreen.render(camera));
        const Picture expected = must(fresh.render(camera));
        EXPECT_TRUE(mended.distance_m == expected.distance_m);
        EXPECT_TRUE(mended.color == expected.color);
    }
}

TEST(DrawnEdits, ShowPaintScorchAndAFirstHoleWhereTheyLie) {
    LiveWorld live(make_world({520, 200}, [](int, int) { return 10.0; }));
    vulkan::Offscreen offscreen = follow(live);
    // A pixel is a metre, and the picture's middle is the border of two tiles.
    const Camera camera = camera_at({256, 110, 100}, {256, 0, 100}, 53.13, {200, 100});
    const Look look{.show = Show::albedo};
    const Picture before = must(offscreen.render(camera, look));
    must(live.apply(Crater{{256, 100}, 10, 0.01}));
    must(live.apply(Paint{{{196, 100}, 10}, 2}));
    const Picture marked = must(offscreen.render(camera, look));
    EXPECT_LT(linear_color(marked, {100, 50}).y, 0.4 * linear_color(before, {100, 50}).y);
    EXPECT_NEAR(linear_color(marked, {40, 50}).z, 0.86, 0.01) << "snow";
    for (const int x : {25, 55, 77, 123})
        EXPECT_EQ(linear_color(marked, {x, 50}), linear_color(before, {x, 50})) << x;

    must(live.apply(Hole{{316, 100}, 10}));
    const Picture holed = must(offscreen.render(camera, look));
    EXPECT_EQ(holed.distance_m[50 * 200 + 160], 0);
    EXPECT_GT(holed.distance_m[50 * 200 + 175], 0);
    while (live.undo_count() > 0) must(live.undo());
    EXPECT_TRUE(must(offscreen.render(camera, look)).color == before.color);
}

}  // namespace
}  // namespace talus::test
