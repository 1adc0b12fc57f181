// The renderer as a game engine uses it: in the host's command buffers and the host's pass.
#include <algorithm>
#include <deque>

#include <gmock/gmock.h>

#include "render/drawing.hpp"
#include "render/hosts.hpp"
#include "render/rationed_allocator.hpp"
#include "support/served_world.hpp"

namespace talus::test {
namespace {

using render::Canvas;
using testing::HasSubstr;
using vulkan::Renderer;
using vulkan::View;

class Host : public testing::TestWithParam<Path> {
protected:
    void TearDown() override { device.check_validation(); }

    static void draw_to(const Canvas& canvas, VkCommandBuffer commands, Renderer& renderer, View& view) {
        canvas.begin_pass(commands);
        must(renderer.draw(commands, view));
        canvas.end_pass();
        canvas.record_readback();
    }

    static Picture read(const Canvas& canvas, const Camera& camera) {
        Picture picture;
        canvas.read(camera, DepthKind::planar, picture);
        return picture;
    }

    VulkanDevice device{!is_thorough()};
    World world = hills();
};

Camera along_flight(int frame, int which_view) {
    const glm::dvec3 eye_m(300 + 400 * frame, 520, 300 + 2000 * which_view);
    return camera_at(eye_m, {1500, 200, 1400}, 60, which_view == 0 ? small_px : glm::ivec2(90 + frame, 120));
}

TEST_P(Host, DrawsTwoViewsWithThreeFramesInFlight) {
    constexpr int frame_count = 6;
    constexpr int in_flight = 3;
    // The tuning with the most passes to keep in order.
    const vulkan::RendererSettings settings{
        .path = GetParam(), .tuning = Tuning::gpu, .loading = Loading::blocking};
    Renderer renderer = must(Renderer::create(device.host(), world, settings));
    std::array<View, 2> views;
    std::deque<Canvas> canvases;
    std::deque<vulkan::Submission> submissions;
    for (int frame = 1; frame <= frame_count; ++frame) {
        const int finished = std::max(frame - in_flight, 0);
        if (finished > 0) submissions[finished - 1].wait();
        VkCommandBuffer commands = submissions.emplace_back(device).begin();
        for (int i = 0; i < 2; ++i) {
            views[i].camera = along_flight(frame, i);
            must(renderer.prepare(commands,
                                  {static_cast<std::uint64_t>(frame), static_cast<std::uint64_t>(finished)},
                                  views[i]));
        }
        for (View& view : views)
            draw_to(canvases.emplace_back(device.gpu, view.camera.size_px), commands, renderer, view);
        submissions.back().submit();
        EXPECT_EQ(views[0].statistics(finished).value_or(FrameStatistics()).frame, finished);
    }
    submissions.clear();

    vulkan::Offscreen alone = make_offscreen(world, settings);
    for (int i = 0; i < 2 * frame_count; ++i) {
        const Camera camera = along_flight(1 + i / 2, i % 2);
        // Only the host's picture passes through half floats.
        EXPECT_TRUE(std::ranges::equal(read(canvases[i], camera).color, must(alone.render(camera)).color,
                                       [](int x, int y) { return std::abs(x - y) <= 1; }))
            << i;
    }
}

TEST_P(Host, SortsTheTerrainAgainstItsOwnObject) {
    constexpr float wall_m = 900;
    Renderer renderer =
        must(Renderer::create(device.host(), world, {.path = GetParam(), .loading = Loading::blocking}));
    View view;
    view.camera = along_flight(0, 0);
    const Canvas without_wall(device.gpu, small_px);
    const Canvas with_wall(device.gpu, small_px);
    vulkan::Submission submission(device);
    VkCommandBuffer commands = submission.begin();
    must(renderer.prepare(commands, {}, view));
    draw_to(without_wall, commands, renderer, view);

    // A red wall across the whole view, drawn first.
    must(renderer.prepare(commands, {}, view));
    with_wall.begin_pass(commands);
    const glm::dvec4 on_wall = view.camera.clip_from_world() *
                               glm::dvec4(view.camera.eye_m + view.camera.ray({7, 9}) * double{wall_m}, 1);
    const std::array<VkClearAttachment, 2> wall{
        {{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{1, 0, 0, 1}}}},
         {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {static_cast<float>(on_wall.z / on_wall.w)}}}}};
    const VkClearRect whole{{{0, 0}, {small_px.x, small_px.y}}, 0, 1};
    vkCmdClearAttachments(commands, wall.size(), wall.data(), 1, &whole);
    must(renderer.draw(commands, view));
    with_wall.end_pass();
    with_wall.record_readback();
    submission.submit();
    submission.wait();

    const Picture terrain = read(without_wall, view.camera);
    const Picture both = read(with_wall, view.camera);
    int in_front = 0;
    for (std::size_t i = 0; i < terrain.distance_m.size(); ++i) {
        const bool terrain_wins = terrain.distance_m[i] > 0 && terrain.distance_m[i] < wall_m;
        in_front += terrain_wins ? 1 : 0;
        ASSERT_FLOAT_EQ(both.distance_m[i], terrain_wins ? terrain.distance_m[i] : wall_m);
        ASSERT_EQ(both.color[4 * i + 1], terrain_wins ? terrain.color[4 * i + 1] : 0);
    }
    EXPECT_THAT(in_front, testing::AllOf(testing::Gt(5000), testing::Lt(50'000)));
}

TEST_P(Host, GetsGroundBeforeItsNearPlanePressedOntoIt) {
    Camera camera = camera_at(above(world, {1234, 987}, 1.7), above(world, {1237, 989}, 0));
    camera.near_m = 3;
    const Picture expected =
        must(make_offscreen(world, {.path = GetParam()}, DepthKind::planar).render(camera, plain));
    EXPECT_GT(std::ranges::count_if(expected.distance_m, [](float m) { return m > 0 && m < 3; }), 5000);
    for (vulkan::RendererSettings settings :
         {vulkan::RendererSettings{.path = GetParam(), .tuning = Tuning::gpu},
          {.path = GetParam(),
           .shading = GetParam() == Path::compute ? Shading::deferred : Shading::forward}}) {
        settings.loading = Loading::blocking;
        Renderer renderer = must(Renderer::create(device.host(), world, settings));
        View view;
        view.camera = camera;
        const Canvas canvas(device.gpu, small_px);
        vulkan::Submission submission(device);
        VkCommandBuffer commands = submission.begin();
        must(renderer.prepare(commands, {}, view));
        draw_to(canvas, commands, renderer, view);
        submission.submit();
        submission.wait();
        const Picture picture = read(canvas, camera);
        for (std::size_t i = 0; i < expected.distance_m.size(); ++i) {
            const float true_m = expected.distance_m[i];
            // Near the plane, cells may be cut along the other diagonal.
            ASSERT_NEAR(picture.distance_m[i], true_m > 0 ? std::max(true_m, 3.0f) : 0, 1e-2 * true_m) << i;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Paths, Host, testing::ValuesIn(all_paths), testing::PrintToStringParamName());

using HostsPools = Host;

TEST_F(HostsPools, GrowUnderViewsThatAreYetToBeDrawnAndMayRunOutOfMemory) {
    const auto file = std::make_shared<ServedWorld>(make_world({1100, 1100}, rough_hills(120)), ReadHints());
    // With no jobs, only a frame that waits gets tiles.
    const auto open = [&] { return must(World::open(file, {.run_job = [](const auto& /*job*/) {}})); };
    RationedAllocator allocator(device.host());
    vulkan::HostDevice host = device.host();
    host.allocator = &allocator;
    // This reads the pools in the host's pass.
    vulkan::RendererSettings settings{.pixel_error = 4, .path = Path::grid, .shading = Shading::forward};
    Renderer renderer = must(Renderer::create(host, open(), settings));
    vulkan::Offscreen alone = make_offscreen(open(), settings);

    const Camera close = camera_at({100, 250, 100}, {130, 60, 130}, 30, {96, 64});
    // The first lacks tiles that the second puts into grown pools. The third has ground that is coarse
    // enough to be among what was copied there.
    const std::array cameras{close, camera_at({-50, 400, -50}, {500, 0, 500}, 30, {400, 400}),
                             camera_at({500, 9000, 500}, {500, 0, 510}, 10, {24, 24})};
    std::array<View, cameras.size()> views;
    std::vector<Picture> expected;
    vulkan::Submission submission(device);
    VkCommandBuffer commands = submission.begin();
    for (std::size_t i = 0; i < views.size(); ++i) {
        views[i].camera = cameras[i];
        views[i].look.show = Show::normals;
        settings.loading = i == 0 ? Loading::background : Loading::blocking;
        must(alone.change(settings));
        expected.push_back(must(alone.render(cameras[i], views[i].look)));
        must(renderer.change(settings));
        for (int ration = 0; allocator.ration = ration, !renderer.prepare(commands, {}, views[i]); ++ration)
            ASSERT_LT(ration, 100);
    }
    std::deque<Canvas> canvases;
    for (View& view : views)
        draw_to(canvases.emplace_back(device.gpu, view.camera.size_px), commands, renderer, view);
    submission.submit();
    submission.wait();
    for (std::size_t i = 0; i < views.size(); ++i)
        EXPECT_TRUE(read(canvases[i], cameras[i]).color == expected[i].color) << i;
    EXPECT_GT(views[1].statistics(1).value_or(FrameStatistics()).uploaded_tiles, 32)
        << "which the first pools cannot hold";
}

TEST_F(HostsPools, MakeDoWithTheirSlotsWhenGrowingKeepsFailing) {
    RationedAllocator allocator(device.host());
    vulkan::HostDevice host = device.host();
    host.allocator = &allocator;
    Renderer renderer = must(Renderer::create(host, make_world({1100, 1100}, rough_hills(120)),
                                              {.pixel_error = 4, .loading = Loading::blocking}));
    View view;
    view.look = plain;
    vulkan::Submission submission(device);
    const auto prepare = [&](std::uint64_t frame) {
        const bool is_prepared = renderer.prepare(submission.begin(), {frame, frame - 1}, view).has_value();
        submission.submit();
        submission.wait();
        return is_prepared;
    };
    view.camera = camera_at({500, 90'000, 500}, {500, 0, 510}, 30, {400, 400});
    ASSERT_TRUE(prepare(1));

    view.camera = camera_at({-50, 400, -50}, {500, 0, 500}, 30, {400, 400});
    for (const std::uint64_t frame : {2, 3}) {
        allocator.ration = 0;
        EXPECT_FALSE(prepare(frame));
    }
    ASSERT_TRUE(prepare(4));
    const FrameStatistics drawn = view.statistics(4).value_or(FrameStatistics());
    EXPECT_GT(drawn.triangles, 0);
    EXPECT_THAT(drawn.uploaded_tiles, testing::AllOf(testing::Gt(0), testing::Le(32)))
        << "the first pools' slots";
}

using HostMistake = Host;

TEST_F(HostMistake, InTheSettingsIsNamed) {
    const auto refusal = [&](const vulkan::HostDevice& host, const vulkan::RendererSettings& settings) {
        return error_of(Renderer::create(host, world, settings));
    };
    EXPECT_THAT(refusal({}, {}), HasSubstr("device is null"));
    EXPECT_THAT(refusal(device.host(), {.pixel_error = 0}), HasSubstr("error"));
    EXPECT_THAT(refusal(device.host(), {.memory_bytes = 1000}), HasSubstr("at least 8 MB"));
    EXPECT_THAT(refusal(device.host(), {.path = Path::compute, .shading = Shading::forward}),
                HasSubstr("no forward shading"));

    vulkan::HostDevice lacking = device.host();
    lacking.enabled.tessellation_shader = false;
    EXPECT_THAT(refusal(lacking, {.path = Path::tessellation}), HasSubstr("tessellationShader"));
    EXPECT_EQ(must(Renderer::create(lacking, world, {.shading = Shading::forward})).path(), Path::grid);
    lacking.enabled.synchronization2 = false;
    EXPECT_THAT(refusal(lacking, {}), HasSubstr("synchronization2"));
}

TEST_F(HostMistake, InAFrameIsNamedAndHarmless) {
    Renderer renderer = must(Renderer::create(device.host(), world, {.loading = Loading::blocking}));
    Renderer other = must(Renderer::create(device.host(), world));
    View view;
    view.camera = along_flight(0, 0);
    const Canvas canvas(device.gpu, small_px);
    vulkan::Submission submission(device);
    VkCommandBuffer commands = submission.begin();
    EXPECT_THAT(error_of(renderer.draw(commands, view)), HasSubstr("call prepare first"));
    EXPECT_THAT(error_of(renderer.prepare(VK_NULL_HANDLE, {}, view)), HasSubstr("command buffer is null"));
    must(renderer.prepare(commands, {}, view));
    EXPECT_THAT(error_of(renderer.prepare(commands, {3, 3}, view)), HasSubstr("count frames upwards"));
    EXPECT_THAT(error_of(renderer.draw(commands, view)), HasSubstr("call prepare first"));
    must(renderer.prepare(commands, {}, view));
    EXPECT_THAT(error_of(other.prepare(commands, {}, view)), HasSubstr("another renderer"));
    draw_to(canvas, commands, renderer, view);
    EXPECT_THAT(error_of(renderer.draw(commands, view)), HasSubstr("call prepare first"));
    submission.submit();
    submission.wait();
    EXPECT_TRUE(read(canvas, view.camera).color == must(make_offscreen(world).render(view.camera)).color);
}

}  // namespace
}  // namespace talus::test
