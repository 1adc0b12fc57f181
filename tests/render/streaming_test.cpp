// Frames that do not wait for their tiles, and worlds far from the origin.
#include <algorithm>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include "render/drawing.hpp"
#include "support/served_world.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

class Streaming : public testing::TestWithParam<vulkan::RendererSettings> {
protected:
    /// Every ray meets the map, so a pixel with nothing drawn is a crack or a hole.
    Camera looking_down(glm::dvec2 position_m, double clearance_m, double azimuth) const {
        const glm::dvec3 eye_m = above(original, position_m, clearance_m);
        return camera_at(eye_m, eye_m + glm::dvec3(std::sin(azimuth), -1.2, std::cos(azimuth)));
    }

    static std::ptrdiff_t empty_pixels(const Picture& picture) {
        return std::ranges::count(picture.distance_m, 0.0f);
    }

    const World original = make_world({1300, 1300}, rough_hills(120));
    std::shared_ptr<ServedWorld> served = std::make_shared<ServedWorld>(original, ReadHints{8, 0, 0});
    const World world = must(World::open(served));
};

TEST_P(Streaming, HasNoCrackOrHoleOverABadNetworkAndEndsComplete) {
    vulkan::RendererSettings settings = GetParam();
    vulkan::Offscreen complete = make_offscreen(original, settings);
    settings.loading = Loading::background;
    settings.max_uploads_per_frame = 1;
    std::mt19937 random(5);
    int partial_frames = 0;
    for (int jump = 0; jump < (is_thorough() ? 40 : 2); ++jump) {
        served->set_mischief({});
        const World fresh = must(World::open(served));
        vulkan::Offscreen offscreen = make_offscreen(fresh, settings);
        served->set_mischief(bad_network(jump));
        // Near where tiles of every level meet.
        const auto south_m = random() % 64;  // Apart, since compilers evaluate arguments in either order.
        const glm::dvec2 position_m = 480.0 + glm::dvec2(random() % 64, south_m);
        const Camera camera =
            looking_down(position_m, jump % 2 == 0 ? 1.7 : 60, static_cast<double>(random()));
        Picture picture;
        wait_until("the frame is complete", [&] {
            picture = must(offscreen.render(camera, plain));
            EXPECT_EQ(empty_pixels(picture), 0) << "jump " << jump << ", frame " << picture.statistics.frame;
            partial_frames += picture.statistics.missing_tiles.needed > 0 ? 1 : 0;
            return picture.statistics.missing_tiles.needed == 0;
        });
        const Picture expected = must(complete.render(camera, plain));
        EXPECT_TRUE(picture.color == expected.color && picture.distance_m == expected.distance_m);
        EXPECT_EQ(picture.statistics.bound_met, expected.statistics.bound_met);
    }
    EXPECT_GT(partial_frames, 5);
}

INSTANTIATE_TEST_SUITE_P(
    Rules, Streaming,
    testing::Values(vulkan::RendererSettings{.path = Path::compute},
                    vulkan::RendererSettings{.path = Path::grid, .detail = {.morph = true}},
                    vulkan::RendererSettings{.path = Path::tessellation, .detail = {.max_triangles = 30'000}},
                    vulkan::RendererSettings{.detail = {.lod = Lod::chunks}},
                    vulkan::RendererSettings{.detail = {.lod = Lod::edge}}),
    [](const auto& test) {
        return std::string(name_of(test.param.detail.lod)) + "_" + name_of(test.param.path);
    });

TEST_F(Streaming, AFlightThroughASmallPoolHasNoCrackOrHole) {
    const World small = must(World::open(served, {.cache_bytes = std::size_t{14} << 20}));
    vulkan::Offscreen offscreen =
        make_offscreen(small, {.loading = Loading::background, .max_uploads_per_frame = 3});
    served->set_mischief(bad_network(9));
    int uploads = 0;
    for (int frame = 0; frame < (is_thorough() ? 3000 : 60); ++frame) {
        const glm::dvec2 position_m =
            650.0 + 300.0 * glm::dvec2(std::sin(frame * 0.17), std::cos(frame * 0.11));
        const Picture picture = must(offscreen.render(looking_down(position_m, 10, frame * 0.2), plain));
        ASSERT_EQ(empty_pixels(picture), 0) << frame;
        uploads += picture.statistics.uploaded_tiles;
    }
    EXPECT_GT(uploads, 2 * 16) << "which fill both pools";
}

TEST_F(Streaming, AJumpIntoAValleyShowsWholeGroundAtOnce) {
    vulkan::Offscreen offscreen = make_offscreen(world, {.loading = Loading::background});
    served->set_mischief(stall);
    for (int jump = 0; jump < 30; ++jump) {
        const Picture picture =
            must(offscreen.render(looking_down({500 + 11 * jump, 800 - 9 * jump}, 0.1, jump)));
        EXPECT_EQ(empty_pixels(picture), 0) << jump;
        EXPECT_FALSE(picture.statistics.bound_met);
    }
}

TEST_F(Streaming, KeepsTheCoarserGroundForATileThatFailsAndSaysWhy) {
    const Camera camera = looking_down({600, 600}, 20, 1);
    vulkan::Offscreen offscreen = make_offscreen(world, {.loading = Loading::background});
    served->set_mischief(
        [](auto /*offset*/, const auto& /*stop*/) { return tl::unexpected(Error{"no disc"}); });
    Picture picture;
    wait_until("a tile fails", [&] {
        picture = must(offscreen.render(camera, plain));
        return picture.statistics.missing_tiles.failed > 0;
    });
    EXPECT_EQ(empty_pixels(picture), 0);
    EXPECT_FALSE(picture.statistics.bound_met);
    EXPECT_EQ(world.load_statistics().last_failure.value_or(Error()).message, "no disc");

    must(offscreen.change({.loading = Loading::blocking}));
    EXPECT_EQ(error_of(offscreen.render(camera, plain)), "no disc");
    served->set_mischief({});
    EXPECT_TRUE(must(offscreen.render(camera, plain)).statistics.bound_met);
}

TEST(FarWorld, LooksAsAtTheOriginWhileTheCameraMovesByMillimetres) {
    constexpr glm::dvec3 origin_m(1e7, -3000, -1e7);
    const World near = hills();
    const World far =
        must(World::open(std::make_shared<ServedWorld>(near, ReadHints()), {.origin_m = origin_m}));
    EXPECT_NEAR(far.height_at({1e7 + 1234.5, -1e7 + 987}).value_or(0) + 3000, above(near, {1234.5, 987}, 0).y,
                1e-6);
    EXPECT_FALSE(far.height_at({1234.5, 987}));
    std::array offscreens{make_offscreen(near), make_offscreen(far)};
    Camera camera = camera_at(above(near, {1234.5, 987}, 1.7), above(near, {1236, 988}, 0));
    std::vector<float> before_m;
    for (int step = 0; step < 6; ++step) {
        camera.eye_m.x += 1e-3;
        Camera far_camera = camera;
        far_camera.eye_m += origin_m;
        const Picture expected = must(offscreens[0].render(camera));
        const Picture picture = must(offscreens[1].render(far_camera));
        for (std::size_t at = 0; at < picture.distance_m.size(); ++at)
            ASSERT_NEAR(picture.distance_m[at], expected.distance_m[at], 1e-5 * expected.distance_m[at]);
        for (std::size_t at = 0; at < picture.color.size(); ++at)
            ASSERT_NEAR(picture.color[at], expected.color[at], 1);
        EXPECT_FALSE(std::exchange(before_m, picture.distance_m) == picture.distance_m)
            << "a millimetre shows";
    }
    EXPECT_EQ(expect_bound(far, {}, 8, small_px), 0);
}

TEST(FarWorld, IsSteadyAtTheFarEndOfAMapThatIs10000KilometresLong) {
    // A plane, so that each pixel's distance is known exactly.
    const World world = make_world({2001, 5, {5000, 5000}}, [](int x, int /*z*/) { return 2.0 * x; });
    vulkan::Offscreen offscreen = make_offscreen(world);
    const glm::dvec3 start_m = above(world, {9'999'000, 10'000}, 1.7);
    Camera camera = camera_at(start_m, start_m - glm::dvec3(0, 1, 0), 60, {256, 256});
    // A pixel is then a millimetre of ground, so the textures must move by a pixel a step.
    camera.focal_px = {1700, 1700};
    Picture before;
    for (int step = 0; step < 4; ++step, camera.eye_m.z += 1e-3) {
        const Picture picture = must(offscreen.render(camera));
        const glm::dvec3 ray = glm::normalize(camera.ray({200.5, 30.5}));
        EXPECT_NEAR(picture.distance_m[30 * 256 + 200], 1.7 / (ray.x * 2 / 5000 - ray.y), 1e-4);
        constexpr std::size_t row = std::size_t{4} * 256;
        for (std::size_t at = row; at < before.color.size(); ++at)
            ASSERT_NEAR(picture.color[at - row], before.color[at], 1) << step;
        before = picture;
    }
    EXPECT_GT(std::set(before.color.begin(), before.color.end()).size(), 10) << "there is a texture to move";
}

}  // namespace
}  // namespace talus::test
