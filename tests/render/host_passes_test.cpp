// What a host's own shadow maps and temporal anti-aliasing take from Talus, and give to it.
#include <numbers>

#include <gmock/gmock.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "render/drawing.hpp"
#include "render/hosts.hpp"
#include "support/appearances.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

using namespace vulkan;

/// A host with one shadow map, of ordinary depth.
class ShadowMapping : public testing::Test {
protected:
    static constexpr int side_px = 128;

    void TearDown() override { device.check_validation(); }

    VkImageView map_view() const { return native(map.texture()).view(); }

    void finish() {
        submission.submit();
        submission.wait();
    }

    /// Of a sun overhead, from 100 m down to -100 m, with north up.
    static glm::dmat4 light_over(glm::dvec2 centre_m, double half_width_m) {
        return glm::orthoRH_ZO(-half_width_m, half_width_m, -half_width_m, half_width_m, 0.0, 200.0) *
               glm::lookAtRH<double, glm::defaultp>({centre_m.x, 100, centre_m.y},
                                                    {centre_m.x, 0, centre_m.y}, {0, 0, -1});
    }

    VulkanDevice device{!is_thorough()};
    ShadowMap map{device.gpu, side_px};
    Submission submission{device};
    VkCommandBuffer commands = submission.begin();
};

TEST_F(ShadowMapping, GetsTheDisplacedGroundBehindTheCameraTooButNotItsHoles) {
    const World world = covered(make_holed_world({140, 140, {2, 2}}, rough_hills(40),
                                                 [](int x, int z) { return x == 66 && z == 73; }),
                                stony_slopes());
    Renderer renderer = must(Renderer::create(device.host(), world, {.loading = Loading::blocking}));
    View view;
    view.camera = camera_at(above(world, {140, 140}, 2), {300, 30, 140});
    view.caster = CasterPass{.clip_from_world = light_over({140, 140}, 16),
                             .size_px = glm::ivec2(side_px),
                             .reversed_depth = false,
                             .pixel_error = 0.5};
    must(renderer.prepare(commands, {}, view));
    map.fill(commands, 1, [&] { must(renderer.draw(commands, view)); });
    finish();

    int holes = 0;
    for (int index = 0; index < side_px * side_px; ++index) {
        const glm::dvec2 at_m = 124.125 + 0.25 * glm::dvec2(glm::ivec2(index % side_px, index / side_px));
        const std::optional<double> ground_m = world.height_at(at_m);
        holes += ground_m ? 0 : 1;
        const double allowed_m = 0.5 *
                                 glm::distance(view.camera.eye_m, {at_m.x, ground_m.value_or(0), at_m.y}) /
                                 view.camera.focal_px.y;
        ASSERT_NEAR(100 - 200 * map.depths()[index], ground_m.value_or(-100), allowed_m + 1e-3) << index;
    }
    EXPECT_EQ(holes, 16 * 16);
}

TEST_F(ShadowMapping, DarkensTheTerrainUnderTheHostsObjects) {
    const World world = make_world({65, 65}, [](int, int) { return 0.0; });
    Renderer renderer = must(Renderer::create(device.host(), world, {.loading = Loading::blocking}));
    // A roof at 50 m over 16 m of the north-east, and a cellar at -50 m under the south-west.
    map.fill(commands, 1, [&] {
        map.clear({{32, 32}, {80, 16}}, 0.25f);
        map.clear({{32, 32}, {16, 80}}, 0.75f);
    });
    View view;
    view.camera = from_above(world, 32 * std::numbers::sqrt3, {64, 64});
    view.look = {.show = Show::shadow, .shadows = false};
    view.host_shadows = HostShadows{map_view(), Api::readable_layout, {light_over({32, 32}, 32)}, false};
    const render::Canvas canvas(device.gpu, {64, 64});
    must(renderer.prepare(commands, {}, view));
    canvas.begin_pass(commands);
    must(renderer.draw(commands, view));
    canvas.end_pass();
    canvas.record_readback();

    view.host_shadows = HostShadows{map_view(), Api::readable_layout, {glm::dmat4(0)}};
    EXPECT_THAT(error_of(renderer.prepare(commands, {}, view)), testing::HasSubstr("matrix"));
    finish();
    Picture picture;
    canvas.read(view.camera, DepthKind::ray, picture);
    for (int index = 0; index < 64 * 64; ++index) {
        const bool is_roofed = index % 64 >= 40 && index % 64 < 56 && index / 64 >= 8 && index / 64 < 24;
        ASSERT_EQ(picture.color[std::size_t{4} * index], is_roofed ? 0 : 255) << index;
    }
}

TEST(Jitter, MovesThePictureAndNoTriangle) {
    const World world = hills();
    Offscreen offscreen = make_offscreen(world);
    Camera camera = camera_at(above(world, {700, 900}, 80), {2000, 150, 1800});
    const FrameStatistics still = must(offscreen.measure(camera, plain));
    const glm::dvec2 jitter_px(0.45, -0.3);
    offscreen.set_jitter(jitter_px);
    const Picture jittered = must(offscreen.render(camera, plain));
    EXPECT_EQ(jittered.statistics.triangles, still.triangles);
    EXPECT_EQ(jittered.statistics.hidden_triangles, still.hidden_triangles);
    EXPECT_TRUE(jittered.statistics.bound_met);
    camera.centre_px += jitter_px;
    EXPECT_TRUE(must(must(Checker::create(world)).check(camera, jittered.distance_m, 1)).passed());
    offscreen.set_jitter({0.6, 0});
    EXPECT_THAT(error_of(offscreen.render(camera, plain)), testing::HasSubstr("half a pixel"));
}

TEST(MotionVectors, LeadBackToWhereEachPointWasWithoutTheJitter) {
    const World world = hills();
    Offscreen offscreen = make_offscreen(world, {.motion_vectors = true});
    const Camera before = camera_at({690, 500, 880}, {2000, 350, 1700}, 60, {96, 54});
    Camera camera = camera_at({700, 505, 900}, {2000, 350, 1800}, 55, {96, 54});
    EXPECT_LT(glm::length(must(offscreen.render(before, plain)).motion_px[5000]), 1e-3);
    const glm::dvec2 jitter_px(0.25, -0.5);
    offscreen.set_jitter(jitter_px);
    const Picture picture = must(offscreen.render(camera, plain));
    camera.centre_px += jitter_px;
    for (int index = 0; index < 96 * 54; index += 11) {
        const glm::ivec2 pixel(index % 96, index / 96);
        const glm::dvec4 point = picture.distance_m[index] != 0
                                     ? glm::dvec4(point_at(camera, picture, pixel), 1)
                                     : glm::dvec4(camera.ray(glm::dvec2(pixel) + 0.5), 0);
        const glm::dvec4 clip = before.clip_from_world() * point;
        const glm::dvec2 was_px = (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) * glm::dvec2(48, 27);
        ASSERT_LT(
            glm::distance(glm::dvec2(picture.motion_px[index]), glm::dvec2(pixel) + 0.5 - jitter_px - was_px),
            0.01)
            << index;
    }
}

}  // namespace
}  // namespace talus::test
