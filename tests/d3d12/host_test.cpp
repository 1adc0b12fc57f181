// The renderer as a game engine uses it: in the host's command lists, and on the host's targets.
#include <deque>
#include <numbers>

#include <gmock/gmock.h>

#include "d3d12/offscreens.hpp"
#include "render/shadow_map.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

class Direct3DHost : public testing::Test {
protected:
    static void draw_to(render::Canvas& canvas, d3d12::Commands& commands, d3d12::Renderer& renderer,
                        d3d12::View& view) {
        canvas.begin_pass(&commands);
        must(renderer.draw(&commands, view));
        canvas.end_pass();
        canvas.record_readback();
    }

    static Picture read(const render::Canvas& canvas, const Camera& camera) {
        Picture picture;
        canvas.read(camera, DepthKind::ray, picture);
        return picture;
    }

    static Camera along_flight(int frame, int which_view) {
        const glm::dvec3 eye_m(300 + 400 * frame, 520, 300 + 2000 * which_view);
        return camera_at(eye_m, {1500, 200, 1400}, 60,
                         which_view == 0 ? glm::ivec2(120, 68) : glm::ivec2(50 + frame, 60));
    }

    Direct3DDevice device;
    World world = hills();
};

TEST_F(Direct3DHost, DrawsTwoViewsWithThreeFramesInFlight) {
    constexpr std::uint64_t frame_count = 5;
    // As for a GPU, since the other tests cut the work up for a software driver.
    d3d12::HostDevice host = device.host();
    host.is_software = false;
    d3d12::Renderer renderer = must(d3d12::Renderer::create(host, world, {.loading = Loading::blocking}));
    std::array<d3d12::View, 2> views;
    std::deque<std::pair<Camera, render::Canvas>> drawn;
    std::deque<d3d12::Submission> submissions;
    for (std::uint64_t frame = 1; frame <= frame_count; ++frame) {
        const std::uint64_t finished = std::max<std::uint64_t>(frame, 3) - 3;
        if (finished > 0) submissions[finished - 1].wait();
        d3d12::Commands& commands = submissions.emplace_back(device).begin();
        for (int index = 0; index < 2; ++index) {
            views[index].camera = along_flight(static_cast<int>(frame), index);
            views[index].look = plain;
            must(renderer.prepare(&commands, {frame, finished}, views[index]));
        }
        for (d3d12::View& view : views)
            draw_to(drawn.emplace_back(view.camera, render::Canvas(device.gpu, view.camera.size_px)).second,
                    commands, renderer, view);
        submissions.back().submit();
        EXPECT_EQ(views[0].statistics(finished).value_or(FrameStatistics()).frame, finished);
    }
    submissions.clear();
    for (const auto& [camera, canvas] : drawn)
        EXPECT_EQ(pixels_beyond(1, world, camera, read(canvas, camera)), 0);
    const FrameStatistics last = views[1].statistics(frame_count).value_or(FrameStatistics());
    EXPECT_GT(last.triangles, 1000);
    EXPECT_GT(last.passes.depth_ms, 0);
}

TEST_F(Direct3DHost, GetsOrdinaryDepthAndKeepsWhatIsNearerOfItsOwn) {
    const DepthRange range{.reversed = false, .far_m = 500};
    const World level = make_world({129, 129, {10, 10}}, [](int, int) { return 0.0; });
    d3d12::Renderer renderer = must(
        d3d12::Renderer::create(device.host(), level, {.loading = Loading::blocking, .depth_range = range}));
    d3d12::View view;
    view.camera = from_above(level, 100, {8, 8});
    view.camera.near_m = 20;
    view.look = plain;
    auto depth_over = [&, frame = std::uint64_t{0}](float hosts_depth) mutable {
        render::Canvas canvas(device.gpu, view.camera.size_px);
        d3d12::Submission submission(device);
        d3d12::Commands& commands = submission.begin();
        ++frame;
        must(renderer.prepare(&commands, {frame, frame - 1}, view));
        canvas.begin_pass(&commands);
        canvas.clear_depth(hosts_depth);
        must(renderer.draw(&commands, view));
        canvas.end_pass();
        canvas.record_readback();
        submission.submit();
        submission.wait();
        // A picture has the near plane over what the buffer holds.
        Picture picture;
        canvas.read(view.camera, DepthKind::planar, picture);
        return view.camera.near_m / picture.distance_m[0];
    };
    EXPECT_NEAR(depth_over(1), 500.0 * (100 - 20) / (100 * (500 - 20)), 1e-5);
    EXPECT_NEAR(depth_over(0.5), 0.5, 1e-6);
}

TEST_F(Direct3DHost, JittersThePictureAndCanFreezeTheSelection) {
    d3d12::Renderer renderer =
        must(d3d12::Renderer::create(device.host(), world, {.loading = Loading::blocking}));
    std::array<d3d12::View, 2> views;
    auto& [jittered, frozen] = views;
    jittered.camera = along_flight(1, 0);
    jittered.jitter_px = {0.5, -0.25};
    frozen.camera = from_above(world, 4000, {60, 60});
    frozen.selection_camera = jittered.camera;
    std::deque<render::Canvas> canvases;
    d3d12::Submission submission(device);
    d3d12::Commands& commands = submission.begin();
    for (d3d12::View& view : views) {
        view.look = plain;
        must(renderer.prepare(&commands, {}, view));
        draw_to(canvases.emplace_back(device.gpu, view.camera.size_px), commands, renderer, view);
    }
    submission.submit();
    submission.wait();

    Camera moved = jittered.camera;
    moved.centre_px += jittered.jitter_px;
    EXPECT_EQ(pixels_beyond(1, world, moved, read(canvases[0], moved)), 0);
    EXPECT_GT(pixels_beyond(0.3, world, jittered.camera, read(canvases[0], jittered.camera)),
              pixels_beyond(0.3, world, moved, read(canvases[0], moved)));
    EXPECT_EQ(frozen.statistics(1).value_or(FrameStatistics()).triangles,
              jittered.statistics(1).value_or(FrameStatistics()).triangles);
    const Picture from_outside = read(canvases[1], frozen.camera);
    EXPECT_GT(from_outside.distance_m[30 * 60 + 30], 3500) << "ahead of the frozen camera";
    EXPECT_EQ(from_outside.distance_m[14 * 60 + 13], 0) << "behind it";
}

TEST_F(Direct3DHost, GetsTheGroundInItsShadowMapAndIsDarkenedByIt) {
    const World level = make_world({65, 65}, [](int, int) { return 30.0; });
    d3d12::Renderer renderer =
        must(d3d12::Renderer::create(device.host(), level, {.loading = Loading::blocking}));
    // A sun overhead, whose depth is the height over 100 m.
    const glm::dmat4 light{1 / 32.0, 0, 0, 0, 0, 0, 0.01, 0, 0, -1 / 32.0, 0, 0, -1, 1, 0, 1};
    std::array<d3d12::View, 2> views;
    auto& [sun, view] = views;
    sun.camera = view.camera = from_above(level, 30 + 32 * std::numbers::sqrt3, {16, 16});
    sun.caster = d3d12::CasterPass{.clip_from_world = light, .size_px = {64, 64}};
    const ShadowMap map(device.gpu, 64);
    view.look = {.show = Show::shadow, .shadows = false};
    view.host_shadows = d3d12::HostShadows{
        .depths = d3d12::native(map.texture()).get(), .clip_from_world = {light}, .normal_offset_m = 1};
    render::Canvas canvas(device.gpu, view.camera.size_px);
    d3d12::Submission submission(device);
    d3d12::Commands& commands = submission.begin();
    must(renderer.prepare(&commands, {}, sun));
    map.fill(&commands, 0, [&] {
        must(renderer.draw(&commands, sun));
        map.clear({{32, 64}}, 0.9f);  // A roof over the western half.
    });
    must(renderer.prepare(&commands, {}, view));
    draw_to(canvas, commands, renderer, view);
    submission.submit();
    submission.wait();

    EXPECT_NEAR(map.depths()[20 * 64 + 50], 0.3, 1e-5);
    const Picture picture = read(canvas, view.camera);
    EXPECT_EQ(picture.color[std::size_t{4} * (8 * 16 + 4)], 0);
    EXPECT_EQ(picture.color[std::size_t{4} * (8 * 16 + 12)], 255);
}

TEST_F(Direct3DHost, IsToldOfEachMistake) {
    using d3d12::Renderer;
    EXPECT_THAT(error_of(Renderer::create({}, world)), HasSubstr("device is null"));
    EXPECT_THAT(error_of(Renderer::create(device.host(), world, {.color_format = DXGI_FORMAT_UNKNOWN})),
                HasSubstr("colour format"));
    EXPECT_THAT(error_of(Renderer::create(device.host(), world, {.samples = 3})), HasSubstr("power of two"));
    EXPECT_THAT(error_of(d3d12::Offscreen::create(world, {.device = "no such card"})),
                HasSubstr("choose from 0 '"));

    Renderer renderer = must(Renderer::create(device.host(), world));
    EXPECT_THAT(error_of(renderer.change({.samples = 64})), HasSubstr("64 samples"));
    EXPECT_THAT(error_of(renderer.change({.color_format = DXGI_FORMAT_D32_FLOAT})),
                HasSubstr("colour format"));
    EXPECT_THAT(error_of(renderer.change({.depth_format = DXGI_FORMAT_R32_FLOAT})),
                HasSubstr("depth format"));
    must(renderer.change({.depth_format = DXGI_FORMAT_UNKNOWN}));
    must(renderer.change({.depth_format = DXGI_FORMAT_D32_FLOAT_S8X24_UINT, .samples = 4}));
    Renderer other = must(Renderer::create(device.host(), world));
    d3d12::View view;
    view.camera = along_flight(1, 0);
    view.look = plain;
    d3d12::Submission submission(device);
    d3d12::Commands* commands = &submission.begin();
    EXPECT_THAT(error_of(renderer.change({.memory_bytes = min_memory_bytes})), HasSubstr("cannot change"));
    EXPECT_THAT(error_of(renderer.prepare(nullptr, {}, view)), HasSubstr("list is null"));
    EXPECT_THAT(error_of(renderer.draw(nullptr, view)), HasSubstr("list is null"));
    EXPECT_THAT(error_of(renderer.prepare(commands, {2, 2}, view)), HasSubstr("count frames upwards"));
    EXPECT_THAT(error_of(renderer.draw(commands, view)), HasSubstr("call prepare first"));
    must(renderer.prepare(commands, {}, view));
    EXPECT_THAT(error_of(other.prepare(commands, {}, view)), HasSubstr("another renderer"));
    EXPECT_THAT(error_of(other.draw(commands, view)), HasSubstr("another renderer"));
}

}  // namespace
}  // namespace talus::test
