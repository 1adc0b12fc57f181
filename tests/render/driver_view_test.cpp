// A frame as the driver and a graphics debugger see it. This program stands between Talus and the loader for
// some calls.
#include <string_view>

#include <gmock/gmock.h>

#include "model/shapes.hpp"
#include "render/drawing.hpp"
#include "render/hosts.hpp"
#include "render/loader.hpp"

namespace {

using talus::test::from_loader;

// Vulkan's functions take no pointer of the caller's to note things in.
std::vector<std::string> labels_begun;
int labels_open = 0;
std::uint32_t descriptor_writes = 0;
int barriers = 0;
int timestamps = 0;
int passes = 0;
std::size_t cached_bytes = 0;

void begin_label(VkCommandBuffer /*commands*/, const VkDebugUtilsLabelEXT* label) {
    labels_begun.emplace_back(label->pLabelName);
    ++labels_open;
}

void end_label(VkCommandBuffer /*commands*/) {
    --labels_open;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are Vulkan's.
PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char* pName) {
    const PFN_vkVoidFunction real =
        from_loader<PFN_vkGetDeviceProcAddr>("vkGetDeviceProcAddr")(device, pName);
    const std::string_view name = real != nullptr ? pName : "";
    if (name == "vkCmdBeginDebugUtilsLabelEXT") return reinterpret_cast<PFN_vkVoidFunction>(begin_label);
    if (name == "vkCmdEndDebugUtilsLabelEXT") return reinterpret_cast<PFN_vkVoidFunction>(end_label);
    return real;
}

VkResult vkCreateDevice(VkPhysicalDevice physicalDevice, const VkDeviceCreateInfo* pCreateInfo,
                        const VkAllocationCallbacks* pAllocator, VkDevice* pDevice) {
    VkPhysicalDeviceFeatures features = *pCreateInfo->pEnabledFeatures;
    features.pipelineStatisticsQuery = VK_TRUE;
    VkDeviceCreateInfo info = *pCreateInfo;
    info.pEnabledFeatures = &features;
    return from_loader<PFN_vkCreateDevice>("vkCreateDevice")(physicalDevice, &info, pAllocator, pDevice);
}

void vkUpdateDescriptorSets(VkDevice device, std::uint32_t descriptorWriteCount,
                            const VkWriteDescriptorSet* pDescriptorWrites, std::uint32_t descriptorCopyCount,
                            const VkCopyDescriptorSet* pDescriptorCopies) {
    descriptor_writes += descriptorWriteCount;
    from_loader<PFN_vkUpdateDescriptorSets>("vkUpdateDescriptorSets")(
        device, descriptorWriteCount, pDescriptorWrites, descriptorCopyCount, pDescriptorCopies);
}

void vkCmdPipelineBarrier2(VkCommandBuffer commandBuffer, const VkDependencyInfo* pDependencyInfo) {
    ++barriers;
    from_loader<PFN_vkCmdPipelineBarrier2>("vkCmdPipelineBarrier2")(commandBuffer, pDependencyInfo);
}

void vkCmdWriteTimestamp2(VkCommandBuffer commandBuffer, VkPipelineStageFlags2 stage, VkQueryPool queryPool,
                          std::uint32_t query) {
    ++timestamps;
    from_loader<PFN_vkCmdWriteTimestamp2>("vkCmdWriteTimestamp2")(commandBuffer, stage, queryPool, query);
}

void vkCmdBeginRendering(VkCommandBuffer commandBuffer, const VkRenderingInfo* pRenderingInfo) {
    ++passes;
    from_loader<PFN_vkCmdBeginRendering>("vkCmdBeginRendering")(commandBuffer, pRenderingInfo);
}

VkResult vkCreatePipelineCache(VkDevice device, const VkPipelineCacheCreateInfo* pCreateInfo,
                               const VkAllocationCallbacks* pAllocator, VkPipelineCache* pPipelineCache) {
    cached_bytes = pCreateInfo->initialDataSize;
    return from_loader<PFN_vkCreatePipelineCache>("vkCreatePipelineCache")(device, pCreateInfo, pAllocator,
                                                                           pPipelineCache);
}
// NOLINTEND(readability-identifier-naming)

namespace talus::test {
namespace {

class DriverView : public testing::Test {
protected:
    struct Counts {
        std::uint64_t reported = 0;
        std::uint64_t clipped = 0;  ///< The triangles that the driver's clipper met during `prepare`.
    };

    Counts draw(const vulkan::HostDevice& host, vulkan::RendererSettings settings,
                const std::vector<Instance>& instances = {}) {
        settings.loading = Loading::blocking;
        const VkQueryPoolCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
            .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
            .queryCount = 1,
            .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_CLIPPING_INVOCATIONS_BIT};
        const auto pool =
            vulkan::create<vulkan::OwnedQueryPool>(host, vkCreateQueryPool, info, "create a query");
        vulkan::Renderer renderer = must(vulkan::Renderer::create(host, world, settings));
        vulkan::View view;
        view.camera = camera_at({300, 600, 300}, {1500, 200, 1400});
        view.instances = instances;
        const render::Canvas canvas(device.gpu, small_px);
        vulkan::Submission submission(device);
        VkCommandBuffer commands = submission.begin();
        vkCmdResetQueryPool(commands, pool.get(), 0, 1);
        vkCmdBeginQuery(commands, pool.get(), 0, 0);
        must(renderer.prepare(commands, {}, view));
        vkCmdEndQuery(commands, pool.get(), 0);
        canvas.begin_pass(commands);
        must(renderer.draw(commands, view));
        canvas.end_pass();
        submission.submit();
        submission.wait();

        const FrameStatistics statistics = view.statistics(1).value_or(FrameStatistics());
        Counts counts{statistics.triangles + statistics.model_triangles};
        EXPECT_EQ(vkGetQueryPoolResults(host.device, pool.get(), 0, 1, sizeof counts.clipped, &counts.clipped,
                                        sizeof counts.clipped, VK_QUERY_RESULT_64_BIT),
                  VK_SUCCESS);
        return counts;
    }

    VulkanDevice device{!is_thorough()};
    World world = hills();
};

TEST_F(DriverView, CountsTheTrianglesThatTheClassicRulesReport) {
    const FactorSettings odd{.spacing = FactorSpacing::fractional_odd, .inside_scale = 0.3};
    const FactorSettings even{
        .greatest = 9, .spacing = FactorSpacing::fractional_even, .inside = InsideFactor::mean};
    for (const Detail& detail :
         {Detail{.lod = Lod::edge, .factors = {.edge_px = 2, .inside_scale = 0.8, .normal_boost = 5}},
          {.lod = Lod::distance, .factors = even},
          {.lod = Lod::exponential, .max_triangles = 30'000, .factors = odd},
          {.lod = Lod::chunks, .chunk_distance = min_chunk_distance}}) {
        const Counts counts = draw(device.host(), {.detail = detail});
        EXPECT_GT(counts.reported, 1000);
        EXPECT_EQ(counts.reported, counts.clipped) << name_of(detail.lod);
    }
}

TEST_F(DriverView, CountsTheTrianglesThatModelsReport) {
    std::vector<Instance> instances;
    for (const FactorSpacing spacing :
         {FactorSpacing::integer, FactorSpacing::fractional_odd, FactorSpacing::fractional_even})
        instances.push_back(
            {.model = must(Model::create(uv_sphere())),
             .position_m = {302, 599.5, 302},
             .tessellation = {.factors = {.edge_px = 5, .spacing = spacing, .inside_scale = 0.7}},
             .casts_shadow = false});
    const vulkan::RendererSettings settings{.detail = {.lod = Lod::fixed, .factors = {.fixed = 1}}};
    const Counts counts = draw(device.host(), settings, instances);
    EXPECT_GT(counts.reported, 10'000);
    EXPECT_EQ(counts.reported, counts.clipped);

    vulkan::HostDevice basic = device.host();
    basic.enabled.tessellation_shader = false;
    EXPECT_EQ(draw(basic, {}, instances).reported - draw(basic, {}).reported,
              3 * instances[0].model.info().triangles);
}

TEST_F(DriverView, SeesNoDescriptorWrittenInASteadyFrame) {
    vulkan::Offscreen offscreen = make_offscreen(world);
    const auto writes_for = [&](glm::dvec3 eye_m, glm::ivec2 size_px) {
        descriptor_writes = 0;
        must(offscreen.measure(camera_at(eye_m, {1500, 200, 1400}, 60, size_px), plain));
        return descriptor_writes;
    };
    EXPECT_GT(writes_for({300, 600, 300}, {32, 18}), 0);
    EXPECT_EQ(writes_for({2500, 700, 400}, {32, 18}), 0);
    EXPECT_GT(writes_for({2500, 700, 400}, {34, 18}), 0) << "the targets are new";
}

TEST_F(DriverView, SeesNoPassAndFewBarriersOffscreenAndTimestampsOnlyAsAskedFor) {
    vulkan::Offscreen offscreen = make_offscreen(world, {.path = Path::compute, .tuning = Tuning::gpu});
    const auto frame = [&] {
        barriers = timestamps = passes = 0;
        return must(offscreen.measure(camera_at({300, 600, 300}, {1500, 200, 1400}, 60, {32, 18}), plain));
    };
    frame();
    const FrameStatistics timed = frame();
    EXPECT_EQ(passes, 0);
    // One before and after the uploads, seven between the dispatches, and one for the CPU.
    EXPECT_LE(barriers, 10);
    EXPECT_GT(timed.passes.depth_ms, 0);
    EXPECT_EQ(timed.passes.composite_ms, 0);

    offscreen.set_times_passes(false);
    const FrameStatistics whole = frame();
    EXPECT_EQ(timestamps, 2);
    EXPECT_GT(whole.gpu_ms, 0);
    EXPECT_EQ(whole.passes.upload_ms + whole.passes.depth_ms, 0);
}

TEST_F(DriverView, SeesOnlyTheDescriptorOfAHostsShadowMapsWrittenAgain) {
    vulkan::Renderer renderer =
        must(vulkan::Renderer::create(device.host(), world, {.loading = Loading::blocking}));
    const ShadowMap map(device.gpu, 4);
    vulkan::View view;
    view.camera = camera_at({300, 600, 300}, {1500, 200, 1400}, 60, {32, 18});
    view.look = plain;
    view.host_shadows = {.depths = vulkan::native(map.texture()).view()};
    vulkan::Submission submission(device);
    for (const std::uint64_t frame : {1, 2}) {
        descriptor_writes = 0;
        must(renderer.prepare(submission.begin(), {frame, frame - 1}, view));
        submission.submit();
        submission.wait();
    }
    EXPECT_EQ(descriptor_writes, 1);
}

TEST_F(DriverView, GetsThePipelineCacheThatAHostKeptUnlessItIsDamaged) {
    std::vector<std::byte> kept = must(must(vulkan::Renderer::create(device.host(), world)).pipeline_cache());
    EXPECT_EQ(cached_bytes, 0);
    vulkan::HostDevice host = device.host();
    host.pipeline_cache = kept;
    must(vulkan::Renderer::create(host, world));
    EXPECT_GE(cached_bytes, sizeof(VkPipelineCacheHeaderVersionOne));
    kept.back() ^= std::byte{1};
    must(vulkan::Offscreen::create(world, {.pipeline_cache = kept}));
    EXPECT_EQ(cached_bytes, 0);
}

TEST_F(DriverView, SeesALabelOnEveryPassOnlyIfTheHostAllows) {
    const vulkan::RendererSettings settings{.tuning = Tuning::gpu, .detail = {.max_triangles = 5000}};
    vulkan::HostDevice host = device.host();
    ASSERT_TRUE(host.debug_labels);
    labels_begun.clear();
    draw(host, settings);
    EXPECT_THAT(labels_begun,
                testing::ElementsAre("Talus: prepare", "Upload", "Select", "Occlusion", "Budget", "Depth",
                                     "Light", "Shade", "Hand over", "Talus: draw", "Composite"));
    EXPECT_EQ(labels_open, 0);

    labels_begun.clear();
    host.debug_labels = false;
    draw(host, settings);
    EXPECT_THAT(labels_begun, testing::IsEmpty());
}

}  // namespace
}  // namespace talus::test
