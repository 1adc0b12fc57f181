// What a host may choose: its kind of pass and of depth, its allocator and its material.
#include <algorithm>
#include <atomic>
#include <cstring>

#include <gmock/gmock.h>

#include "model/shapes.hpp"
#include "probe_material.hpp"
#include "render/drawing.hpp"
#include "render/hosts.hpp"
#include "render/rationed_allocator.hpp"

namespace talus::test {
namespace {

using namespace vulkan;
using testing::HasSubstr;

constexpr glm::ivec2 tiny_px{96, 64};
constexpr int tiny_pixel_count = tiny_px.x * tiny_px.y;

/// A host whose render pass has a subpass for depth alone, and then one for colour too.
class HostsChoice : public testing::Test {
protected:
    HostsChoice() {
        const auto cleared = [](VkFormat format) {
            return VkAttachmentDescription{.format = format,
                                           .samples = VK_SAMPLE_COUNT_1_BIT,
                                           .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                           .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
        };
        const std::array attachments{cleared(VK_FORMAT_R8G8B8A8_SRGB), cleared(VK_FORMAT_D32_SFLOAT)};
        const VkAttachmentReference to_color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        const VkAttachmentReference to_depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
        const std::array<VkSubpassDescription, 2> subpasses{{{.pDepthStencilAttachment = &to_depth},
                                                             {.colorAttachmentCount = 1,
                                                              .pColorAttachments = &to_color,
                                                              .pDepthStencilAttachment = &to_depth}}};
        constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
        constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        const std::array<VkSubpassDependency, 2> order{
            {{0, 1, drawing, drawing, any, any},
             {1, VK_SUBPASS_EXTERNAL, drawing, VK_PIPELINE_STAGE_TRANSFER_BIT, any, any}}};
        const VkRenderPassCreateInfo pass_info{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                               nullptr,
                                               0,
                                               2,
                                               attachments.data(),
                                               2,
                                               subpasses.data(),
                                               2,
                                               order.data()};
        pass = create<decltype(pass)>(device.host(), vkCreateRenderPass, pass_info, "create a pass");
        const std::array views{native(*color).view(), native(*depth).view()};
        const VkFramebufferCreateInfo info{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           nullptr,
                                           0,
                                           pass.get(),
                                           2,
                                           views.data(),
                                           tiny_px.x,
                                           tiny_px.y,
                                           1};
        framebuffer =
            create<decltype(framebuffer)>(device.host(), vkCreateFramebuffer, info, "create a frame");
    }

    void TearDown() override { device.check_validation(); }

    RendererSettings in_pass(RendererSettings settings) const {
        settings.loading = Loading::blocking;
        settings.render_pass = pass.get();
        settings.subpass = 1;
        return settings;
    }

    /// A sea to the horizon, a sheer cliff, and a ball in front of it and one beyond 300 m.
    View coast_view(Show show) const {
        View view;
        view.camera = camera_at({300, 40, 500}, {300, 10, 0}, 60, tiny_px);
        view.camera.near_m = 2;
        view.look.show = show;
        view.water = sea;
        view.instances = {ball, ball};
        view.instances[0].position_m = {280, 30, 400};
        view.instances[1].position_m = {400, 30, 100};
        for (Instance& instance : view.instances) instance.scale_m = 15;
        return view;
    }

    Result<> draw(Renderer& renderer, View& view) {
        VkCommandBuffer commands = submission.begin();
        ++frame;
        if (Result<> prepared = renderer.prepare(commands, {frame, frame - 1}, view); !prepared)
            return prepared;
        const std::array<VkClearValue, 2> clear{
            {{}, {.depthStencil = {renderer.settings().depth_range.reversed ? 0.0f : 1.0f}}}};
        const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                          nullptr,
                                          pass.get(),
                                          framebuffer.get(),
                                          {{}, {tiny_px.x, tiny_px.y}},
                                          2,
                                          clear.data()};
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
        must(renderer.draw(commands, view));
        vkCmdEndRenderPass(commands);
        encoder->record_into(commands);
        encoder->synchronise(std::array{gpu::Use{pixels.get(), gpu::access::copy_write}});
        for (gpu::Texture* target : {color.get(), depth.get()}) {
            native(*target).layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;  // As the pass leaves it.
            encoder->copy(*target, *pixels,
                          {target == color.get() ? 0 : plane_bytes, plane_bytes / tiny_px.y, tiny_px});
        }
        encoder->synchronise(std::array{gpu::Use{pixels.get(), gpu::access::cpu_read}});
        submission.submit();
        submission.wait();
        return {};
    }

    /// What `Offscreen` draws, with its own pass, depth and memory.
    static Picture alone(Offscreen& offscreen, const View& view) {
        offscreen.set_water(view.water);
        offscreen.set_instances(view.instances);
        return must(offscreen.render(view.camera, view.look));
    }

    /// With planes at 2 m and 300 m, by the textbook's formula.
    void expect_depths(const Picture& expected, bool reversed) const {
        int cut_off = 0;
        int recolored = 0;
        for (std::size_t i = 0; i < tiny_pixel_count; ++i) {
            const double distance_m = expected.distance_m[i];
            if (std::abs(distance_m - 300) < 1) continue;
            const bool shows = distance_m > 0 && distance_m < 300;
            const double ordinary = shows ? 300 * (distance_m - 2) / (298 * distance_m) : 1;
            ASSERT_NEAR(reinterpret_cast<const float*>(pixels->bytes() + plane_bytes)[i],
                        reversed ? 1 - ordinary : ordinary, 2e-5)
                << i;
            const auto* got = reinterpret_cast<const std::uint8_t*>(pixels->bytes() + 4 * i);
            recolored += std::abs(got[1] - (shows ? expected.color[4 * i + 1] : 0)) > 2 ? 1 : 0;
            cut_off += distance_m > 300 ? 1 : 0;
        }
        EXPECT_LE(recolored, 10) << "lines may move by a pixel where the far plane cuts their triangle";
        EXPECT_THAT(cut_off, testing::AllOf(testing::Gt(300), testing::Lt(3000)));
    }

    static constexpr std::size_t plane_bytes = std::size_t{4} * tiny_pixel_count;

    World coast = make_world({65, 65, {8, 8}}, [](int x, int z) { return x < 30 ? 400.0 : z - 45.0; });
    Water sea = must(Water::create(coast, {.wind_m_per_s = 0}));
    Instance ball = at_factor(icosphere(), 1);
    VulkanDevice device{!is_thorough()};
    std::shared_ptr<gpu::Texture> color =
        device.gpu.create_texture({tiny_px, gpu::Format::rgba8_srgb, gpu::TextureKind::target});
    std::shared_ptr<gpu::Texture> depth =
        device.gpu.create_texture({tiny_px, gpu::Format::depth32_float, gpu::TextureKind::target});
    std::shared_ptr<gpu::Buffer> pixels =
        device.gpu.create_buffer(2 * plane_bytes, gpu::BufferKind::readback);
    std::unique_ptr<gpu::Encoder> encoder = device.gpu.create_encoder();
    Owned<VkRenderPass, vkDestroyRenderPass> pass;
    Owned<VkFramebuffer, vkDestroyFramebuffer> framebuffer;
    Submission submission{device};
    std::uint64_t frame = 0;
};

TEST_F(HostsChoice, OfDepthHoldsForGroundWaterAndModelsInASubpass) {
    for (auto [settings, show] : {std::pair{RendererSettings{.tuning = Tuning::gpu}, Show::plain},
                                  {{.path = Path::grid, .tuning = Tuning::cpu}, Show::plain},
                                  {{.shading = Shading::forward}, Show::levels}}) {
        View view = coast_view(show);
        Offscreen offscreen = make_offscreen(coast, settings, DepthKind::planar);
        const Picture expected = alone(offscreen, view);
        Renderer renderer = must(Renderer::create(device.host(), coast, in_pass(settings)));
        for (const bool reversed : {true, false}) {
            SCOPED_TRACE(testing::Message()
                         << static_cast<int>(settings.tuning) << (reversed ? " reversed" : ""));
            settings.depth_range = {.reversed = reversed, .far_m = 300};
            must(renderer.change(in_pass(settings)));
            must(draw(renderer, view));
            expect_depths(expected, reversed);
        }
    }
}

TEST(DepthRanges, RunBetweenTheirPlanes) {
    Camera camera;
    camera.near_m = 2;
    const auto depths = [&](const DepthRange& range) {
        const auto at = [&](double distance_m) {
            const glm::dvec4 clip = camera.clip_from_world(range) * glm::dvec4(1, 1, -distance_m, 1);
            return clip.z / clip.w;
        };
        return std::array{at(2), at(4), at(10)};
    };
    const auto are = [](std::array<double, 3> values) {
        return testing::Pointwise(testing::DoubleNear(1e-12), values);
    };
    EXPECT_THAT(depths({}), are({1, 0.5, 0.2}));
    EXPECT_THAT(depths({.reversed = false}), are({0, 0.5, 0.8}));
    EXPECT_THAT(depths({.far_m = 10}), are({1, 0.375, 0}));
    EXPECT_THAT(depths({.reversed = false, .far_m = 10}), are({0, 0.625, 1}));
}

VkAllocationCallbacks counting_in(std::atomic<int>& live) {
    return {&live,
            [](void* count, std::size_t size, std::size_t alignment, VkSystemAllocationScope) {
                ++*static_cast<std::atomic<int>*>(count);
                return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
            },
            [](void* count, void* old, std::size_t size, std::size_t, VkSystemAllocationScope) {
                *static_cast<std::atomic<int>*>(count) += old ? 0 : 1;
                return std::realloc(old, size);
            },
            [](void* count, void* memory) {
                *static_cast<std::atomic<int>*>(count) -= memory ? 1 : 0;
                std::free(memory);
            }};
}

TEST_F(HostsChoice, OfAllocatorGetsAllItsMemoryBackAndMayRunOutAtAnyPoint) {
    std::atomic<int> live_blocks = 0;
    const VkAllocationCallbacks callbacks = counting_in(live_blocks);
    RationedAllocator allocator(device.host());
    HostDevice host = device.host();
    host.allocation_callbacks = &callbacks;
    host.allocator = &allocator;
    const RendererSettings settings = in_pass({.tuning = Tuning::gpu});
    // Each try may allocate once more than the last.
    const auto until_it_fits = [&](const auto& attempt) {
        for (int ration = 0;; ++ration) {
            allocator.ration = ration;
            auto result = attempt();
            if (result || result.error().kind != ErrorKind::out_of_memory) return must(std::move(result));
            EXPECT_EQ(result.error().message, "the ration is spent");
        }
    };
    {
        Renderer renderer = until_it_fits([&] { return Renderer::create(host, coast, settings); });
        View view = coast_view(Show::plain);
        until_it_fits([&] { return draw(renderer, view); });
        Offscreen offscreen = make_offscreen(coast, settings);
        // Only the host's picture passes through half floats.
        EXPECT_TRUE(
            std::ranges::equal(std::span(pixels->bytes(), plane_bytes), alone(offscreen, view).color,
                               [](std::byte x, int y) { return std::abs(static_cast<int>(x) - y) <= 1; }));
        EXPECT_GT(allocator.life.use_count(), 30);
        EXPECT_GT(live_blocks, allocator.life.use_count());

        allocator.ration = -1;
        allocator.maps = false;
        View other = coast_view(Show::plain);
        EXPECT_THAT(error_of(draw(renderer, other)), HasSubstr("unmapped"));
    }
    EXPECT_EQ(allocator.life.use_count(), 1);
    EXPECT_EQ(live_blocks, 0);
}

TEST_F(HostsChoice, ThatMakesNoSenseIsNamed) {
    const auto refusal = [](const RendererSettings& settings) { return error_of(validate(settings)); };
    EXPECT_THAT(refusal({.depth_range = {.far_m = NAN}}), HasSubstr("far plane"));
    EXPECT_THAT(refusal({.subpass = 1}), HasSubstr("give the render pass"));
    const MaterialShaders for_another_api{.dxbc = probe_material.spirv};
    EXPECT_THAT(error_of(Renderer::create(device.host(), coast, {.material = &for_another_api})),
                HasSubstr("no shaders for this graphics API"));
    const MaterialShaders partial{.spirv = probe_material.spirv.first(1)};
    EXPECT_THAT(error_of(Renderer::create(device.host(), coast, {.material = &partial})),
                HasSubstr("talus_host_material"));
    const VkAllocationCallbacks none{};
    HostDevice host = device.host();
    host.allocation_callbacks = &none;
    EXPECT_THAT(error_of(Renderer::create(host, coast)), HasSubstr("callbacks lack a function"));

    Renderer renderer = must(Renderer::create(device.host(), coast, in_pass({.depth_range = {.far_m = 2}})));
    View view = coast_view(Show::plain);
    EXPECT_THAT(error_of(draw(renderer, view)), HasSubstr("give more than 2 m"));
    view.caster = CasterPass{.subpass = 2};
    EXPECT_THAT(error_of(draw(renderer, view)), HasSubstr("no subpass 2"));
}

TEST(HostsMaterial, GetsThePlaceAndChangesTheGroundInEachKindOfShading) {
    const World slope = make_world({65, 65, {8, 8}}, [](int x, int) { return 500 - 6.0 * x; });
    Camera camera = camera_at({316, 388, 256}, {256, 308, 256}, 60, tiny_px);
    camera.centre_px.x += 10;
    const Look look{.show = Show::albedo};
    const Picture own = must(make_offscreen(slope, {.surface_images = true}).render(camera, look));
    MaterialConstants constants{{{0, 0, 1 / 256.0, -0.5}, {0.25 * camera.focal_px.x, 0, 0, 0}}};
    constants[7].w = 256;
    for (RendererSettings settings :
         {RendererSettings{.surface_images = true}, {.tuning = Tuning::cpu}, {.shading = Shading::forward}}) {
        settings.material = &probe_material;
        Offscreen offscreen = make_offscreen(slope, settings);
        offscreen.set_material_constants(constants);
        const Picture picture = must(offscreen.render(camera, look));
        // Water, here out of sight, takes other shaders.
        offscreen.set_water(must(Water::create(slope)));
        EXPECT_TRUE(must(offscreen.render(camera, look)).color == picture.color);
        int changed = 0;
        for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
            const glm::dvec3 at_m = point_at(camera, picture, pixel);
            if (std::abs(at_m.x - 256) < 0.1) return;
            glm::dvec3 expected = linear_color(own, pixel);
            if (at_m.x > 256) expected = {at_m.z / 256 - 0.5, 0.6, linear_color(picture, pixel).z};
            EXPECT_LT(glm::distance(linear_color(picture, pixel), expected), 0.01) << index;
            if (at_m.x < 256) return;
            ++changed;
            // A pixel on a slant spans more than one that is seen square on.
            EXPECT_THAT(expected.z, testing::AllOf(testing::Gt(0.245), testing::Lt(0.36))) << index;
            if (!settings.surface_images) return;
            const SurfacePixel& surface = picture.surface[index];
            EXPECT_LT(glm::distance(surface.normal, {0.6f, 0.8f, 0}), 1e-3);
            EXPECT_NEAR(surface.roughness, own.surface[index].roughness / 2, 1e-3);
            EXPECT_EQ(surface.layer, 9);
        });
        EXPECT_NEAR(changed, tiny_pixel_count / 2.0, 100);
    }
}

}  // namespace
}  // namespace talus::test
