// No shader indexes beyond a buffer or an array, which may lose a device that has no robust access. This
// program stands between Talus and the loader, and adds bounds checks to each shader and their report to each
// set.
#include <gmock/gmock.h>

#include "model/shapes.hpp"
#include "render/cracks.hpp"
#include "render/hosts.hpp"
#include "render/loader.hpp"
#include "render/spirv_bounds.hpp"
#include "support/appearances.hpp"
#include "talus/viewpoints.hpp"
#include "test_shaders.hpp"

namespace {

using talus::test::from_loader;
using talus::test::report_binding;

// Vulkan's functions take no pointer of the caller's to note things in.
std::vector<std::string> checked_names;
VkBuffer report_buffer = VK_NULL_HANDLE;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are Vulkan's.
VkResult vkCreateDevice(VkPhysicalDevice physicalDevice, const VkDeviceCreateInfo* pCreateInfo,
                        const VkAllocationCallbacks* pAllocator, VkDevice* pDevice) {
    VkPhysicalDeviceFeatures features = *pCreateInfo->pEnabledFeatures;
    features.vertexPipelineStoresAndAtomics = features.fragmentStoresAndAtomics = VK_TRUE;
    features.robustBufferAccess = VK_TRUE;  // So that an overrun is lived through, and reported.
    VkDeviceCreateInfo info = *pCreateInfo;
    info.pEnabledFeatures = &features;
    return from_loader<PFN_vkCreateDevice>("vkCreateDevice")(physicalDevice, &info, pAllocator, pDevice);
}

VkResult vkCreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo* pCreateInfo,
                              const VkAllocationCallbacks* pAllocator, VkShaderModule* pShaderModule) {
    const std::vector<std::uint32_t> code =
        talus::test::with_bounds_checks({pCreateInfo->pCode, pCreateInfo->codeSize / 4}, checked_names);
    VkShaderModuleCreateInfo info = *pCreateInfo;
    info.codeSize = 4 * code.size();
    info.pCode = code.data();
    return from_loader<PFN_vkCreateShaderModule>("vkCreateShaderModule")(device, &info, pAllocator,
                                                                         pShaderModule);
}

VkResult vkCreateDescriptorSetLayout(VkDevice device, const VkDescriptorSetLayoutCreateInfo* pCreateInfo,
                                     const VkAllocationCallbacks* pAllocator,
                                     VkDescriptorSetLayout* pSetLayout) {
    std::vector bindings(pCreateInfo->pBindings, pCreateInfo->pBindings + pCreateInfo->bindingCount);
    bindings.push_back({report_binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL});
    VkDescriptorSetLayoutCreateInfo info = *pCreateInfo;
    ++info.bindingCount;
    info.pBindings = bindings.data();
    return from_loader<PFN_vkCreateDescriptorSetLayout>("vkCreateDescriptorSetLayout")(
        device, &info, pAllocator, pSetLayout);
}

VkResult vkCreateDescriptorPool(VkDevice device, const VkDescriptorPoolCreateInfo* pCreateInfo,
                                const VkAllocationCallbacks* pAllocator, VkDescriptorPool* pDescriptorPool) {
    std::vector sizes(pCreateInfo->pPoolSizes, pCreateInfo->pPoolSizes + pCreateInfo->poolSizeCount);
    sizes.push_back({VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, pCreateInfo->maxSets});
    VkDescriptorPoolCreateInfo info = *pCreateInfo;
    ++info.poolSizeCount;
    info.pPoolSizes = sizes.data();
    return from_loader<PFN_vkCreateDescriptorPool>("vkCreateDescriptorPool")(device, &info, pAllocator,
                                                                             pDescriptorPool);
}

VkResult vkAllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo* pAllocateInfo,
                                  VkDescriptorSet* pDescriptorSets) {
    const VkResult result = from_loader<PFN_vkAllocateDescriptorSets>("vkAllocateDescriptorSets")(
        device, pAllocateInfo, pDescriptorSets);
    const VkDescriptorBufferInfo buffer{report_buffer, 0, VK_WHOLE_SIZE};
    for (std::uint32_t set = 0; result == VK_SUCCESS && set < pAllocateInfo->descriptorSetCount; ++set) {
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = pDescriptorSets[set],
                                         .dstBinding = report_binding,
                                         .descriptorCount = 1,
                                         .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                         .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
    }
    return result;
}
// NOLINTEND(readability-identifier-naming)

namespace talus::test {
namespace {

using testing::IsEmpty;

class Overruns : public testing::Test {
protected:
    static constexpr std::size_t report_words = 256;
    static constexpr glm::ivec2 size_px{96, 54};

    Overruns() {
        checked_names.clear();
        report_buffer = vulkan::native(*report).handle();
    }

    /// Runs some commands, and names what they overran.
    std::vector<std::string> overrun_by(const std::function<void(VkCommandBuffer)>& record) {
        VkCommandBuffer commands = submission.begin();
        const auto use = [&](gpu::Buffer& buffer, gpu::Access access) {
            encoder->synchronise(std::array{gpu::Use{&buffer, access}});
        };
        encoder->record_into(commands);
        encoder->clear(*report, report->size_bytes());
        // Any stage writes the report, which the GPU layer does not know of.
        const auto wait_for_all = [&] {
            constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
            const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, any, any};
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
        };
        wait_for_all();
        record(commands);
        wait_for_all();
        use(*read_report, gpu::access::copy_write);
        encoder->copy({report.get(), 0, read_report.get(), 0, report->size_bytes()});
        use(*read_report, gpu::access::cpu_read);
        submission.submit();
        submission.wait();
        const auto* words = reinterpret_cast<const std::uint32_t*>(read_report->bytes());
        EXPECT_EQ(words[0], 1) << "which each thread sets that overruns nothing";
        std::vector<std::string> names;
        for (std::size_t index = 0; index < checked_names.size(); ++index)
            if (words[index + 1] != 0) names.push_back(checked_names[index]);
        return names;
    }

    /// From the hard viewpoints, which are on the ground, high above it and off the map.
    void expect_none(const LiveWorld& world, vulkan::RendererSettings settings, Show show,
                     const std::function<void(vulkan::View&)>& furnish = {}) {
        settings.loading = Loading::blocking;
        vulkan::Renderer renderer = must(vulkan::Renderer::create(device.host(), world, settings));
        vulkan::View view;
        view.look.show = show;
        if (furnish) furnish(view);
        const render::Canvas canvas(device.gpu, size_px);
        std::uint64_t frame = 0;
        for (auto [name, look_at] : must(hard_viewpoints(world.now(), is_thorough() ? 60 : 6, 1))) {
            look_at.size_px = size_px;
            view.camera = must(make_camera(look_at));
            ++frame;
            const std::vector<std::string> overrun = overrun_by([&](VkCommandBuffer commands) {
                must(renderer.prepare(commands, {frame, frame - 1}, view));
                canvas.begin_pass(commands);
                must(renderer.draw(commands, view));
                canvas.end_pass();
            });
            EXPECT_THAT(overrun, IsEmpty()) << settings.path << ", " << name_of(settings.detail.lod) << ", "
                                            << name_of(show) << ", " << name;
        }
    }

    VulkanDevice device{false};
    std::shared_ptr<gpu::Buffer> report =
        device.gpu.create_buffer(4 * report_words, gpu::BufferKind::storage);
    std::shared_ptr<gpu::Buffer> read_report =
        device.gpu.create_buffer(4 * report_words, gpu::BufferKind::readback);
    std::unique_ptr<gpu::Encoder> encoder = device.gpu.create_encoder();
    vulkan::Submission submission{device};
    /// Of several tiles, with a wall for the sheer patches.
    LiveWorld cliff{make_world({300, 280, {10, 10}}, [hilly = rough_hills(400)](int x, int z) {
        return hilly(x, z) + (x > 60 ? 700 : 0);
    })};
};

TEST_F(Overruns, AreFoundWhereOnlyAConditionalGuardsARead) {
    const auto four_words = device.gpu.create_buffer(16, gpu::BufferKind::storage);
    gpu::CommandList list(device.gpu);
    const auto overrun_with = [&](int threads) {
        list.reset();
        list.begin_group("Read", 0);
        list.bind("counters", *four_words);
        list.dispatch(device.gpu.pipeline({.compute = test_shaders[0].code}), {threads, 1, 1});
        list.close();
        return overrun_by([&](VkCommandBuffer commands) { list.record(commands); });
    };
    EXPECT_THAT(overrun_with(4), IsEmpty());
    EXPECT_THAT(overrun_with(5), testing::ElementsAre("counters"));
}

TEST_F(Overruns, NoneOnAnyPathOrUnderAnyKindOfRule) {
    expect_none(cliff, {.path = Path::compute, .tuning = Tuning::gpu, .detail = {.morph = true}},
                Show::error);
    expect_none(cliff, {.path = Path::grid, .detail = {.morph = true, .max_triangles = 8000}}, Show::levels);
    expect_none(cliff, {.path = Path::tessellation, .shading = Shading::forward}, Show::plain);
    expect_none(cliff, {.detail = uneven_factor_rules().back()}, Show::plain);
    expect_none(cliff, {.detail = {.lod = Lod::chunks}}, Show::plain);
}

TEST_F(Overruns, NoneInAFrameWithEverything) {
    AppearanceSettings appearance = stony_slopes();
    appearance.control_maps = {make_bitmap({300, 20}, 1, [](int x, int, int) { return x % 2; })};
    appearance.layers.push_back({.control = ControlChannel{}});
    appearance.color_map = make_bitmap({20, 300}, 3, [](int, int, int) { return 0.5; });
    LiveWorld world(covered(make_world({270, 140, {2, 2}}, rough_hills(60)), appearance));
    must(world.apply(Crater{{510, 100}, 30, 5}));
    must(world.apply(Paint{{{300, 100}, 80}, 1}));
    must(world.apply(Hole{{200, 150}, 30}));
    const auto furnish = [&](vulkan::View& view) {
        view.water = must(Water::create(world.now(), {.level_m = 30}));
        view.instances = {{.model = must(Model::create(bending_bar())),
                           .position_m = {270, 30, 140},
                           .scale_m = 40,
                           .tessellation = {.factors = {.greatest = 3}},
                           .playback = {0}}};
        view.look.lights = {{.position_m = {270, 80, 140}}};
    };
    expect_none(world,
                {.pixel_error = 4, .path = Path::compute, .tuning = Tuning::gpu, .surface_images = true},
                Show::shaded, furnish);
}

}  // namespace
}  // namespace talus::test
