// Devices that allow less than this machine's. This program tells Talus of lower limits than the driver has,
// and counts its allocations.
#include <random>

#include <gmock/gmock.h>

#include "gpu/pipeline_cache.hpp"
#include "render/drawing.hpp"
#include "render/hosts.hpp"
#include "render/loader.hpp"
#include "support/appearances.hpp"

namespace {

// Vulkan's functions take no pointer of the caller's to note things in.
std::function<void(VkPhysicalDeviceProperties&)> disguise;
int live_allocations = 0;
int all_allocations = 0;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are Vulkan's.
void vkGetPhysicalDeviceProperties(VkPhysicalDevice physicalDevice, VkPhysicalDeviceProperties* pProperties) {
    talus::test::from_loader<PFN_vkGetPhysicalDeviceProperties>("vkGetPhysicalDeviceProperties")(
        physicalDevice, pProperties);
    if (disguise) disguise(*pProperties);
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* pAllocateInfo,
                          const VkAllocationCallbacks* pAllocator, VkDeviceMemory* pMemory) {
    ++live_allocations;
    ++all_allocations;
    return talus::test::from_loader<PFN_vkAllocateMemory>("vkAllocateMemory")(device, pAllocateInfo,
                                                                              pAllocator, pMemory);
}

void vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* pAllocator) {
    --live_allocations;
    talus::test::from_loader<PFN_vkFreeMemory>("vkFreeMemory")(device, memory, pAllocator);
}
// NOLINTEND(readability-identifier-naming)

namespace talus::test {
namespace {

using testing::HasSubstr;

class DeviceLimits : public testing::Test {
protected:
    static constexpr int columns = 50;

    void TearDown() override { disguise = nullptr; }

    /// Squares of 1 m in rows, from the one of index `first`, each with a material of its own.
    static Instance tiling(int first, int count, const std::function<ModelMaterial(int)>& material_of) {
        ModelSource source;
        for (int index = first; index < first + count; ++index) {
            const int row = index / columns;
            const glm::vec3 at(index % columns, 0, row);
            source.materials.push_back(material_of(index));
            source.parts.push_back(
                {.positions = {at, at + glm::vec3(0, 0, 1), at + glm::vec3(1, 0, 1), at + glm::vec3(1, 0, 0)},
                 .uvs = std::vector(4, glm::vec2(0.5)),
                 .indices = {0, 1, 2, 0, 2, 3},
                 .material = index - first});
        }
        return {.model = must(Model::create(source)), .position_m = {0, 1, 0}, .casts_shadow = false};
    }

    static glm::ivec3 color_of(int index) { return {index % 256, index / 256 * 20, 99}; }

    static ModelMaterial painted(int index) {
        return {
            .albedo = make_bitmap({4, 4}, 3,
                                  [&](int, int, int channel) { return color_of(index)[channel] / 255.0; }),
            .normal = make_bitmap({2, 2}, 3, [&](int, int, int channel) { return channel < 2 ? 0.5 : 1; })};
    }

    Result<Picture> draw(vulkan::Offscreen& offscreen, std::span<const Instance> instances) const {
        offscreen.set_instances(instances);
        return offscreen.render(camera, {.show = Show::albedo});
    }

    void expect_colors(const Picture& picture, int count) const {
        int seen = 0;
        for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t at) {
            const glm::dvec3 at_m = point_at(camera, picture, pixel);
            if (at_m.y < 0.5) return;
            const glm::ivec3 color(picture.color[4 * at], picture.color[4 * at + 1],
                                   picture.color[4 * at + 2]);
            const glm::ivec3 off =
                glm::abs(color - color_of(static_cast<int>(at_m.z) * columns + static_cast<int>(at_m.x)));
            seen += std::max({off.x, off.y, off.z}) <= 2 ? 1 : 0;
        });
        EXPECT_EQ(seen, count);
    }

    const World world = make_world({51, 51}, [](int, int) { return 0.0; });
    /// A pixel for each square.
    const Camera camera = camera_at({25, 26, 25}, {25, 0, 25}, 90, {columns, columns});
};

TEST_F(DeviceLimits, TooFewDescriptorsAreNamedForAChosenDeviceAndAHosts) {
    const vulkan::OwnDevice hosts("", false);
    using Limits = VkPhysicalDeviceLimits;
    struct Case {
        std::uint32_t Limits::* limit;
        std::uint32_t least;  // That Vulkan allows.
        const char* message;
    };
    for (const Case& lack :
         {Case{&Limits::maxPerStageDescriptorStorageBuffers, 4, "StorageBuffers of 4, where 7 are needed"},
          {&Limits::maxComputeWorkGroupInvocations, 128, "Invocations of 128, where 256 are needed"}}) {
        disguise = [=](VkPhysicalDeviceProperties& device) { device.limits.*lack.limit = lack.least; };
        EXPECT_THAT(must(vulkan::list_devices()).front().obstacle, HasSubstr(lack.message));
        EXPECT_THAT(error_of(vulkan::Offscreen::create(world)), HasSubstr(lack.message));
        EXPECT_THAT(error_of(vulkan::Renderer::create(hosts.host(), world)), HasSubstr(lack.message));
    }
}

TEST_F(DeviceLimits, NearVulkansLeastAreEnoughForWaterAndModels) {
    // The least that Vulkan allows, but for storage buffers.
    disguise = [](VkPhysicalDeviceProperties& device) {
        device.limits.maxPerStageDescriptorSampledImages = 16;
        device.limits.maxPerStageDescriptorStorageImages = 4;
        device.limits.maxPerStageDescriptorStorageBuffers = 7;
        device.limits.maxPerStageDescriptorUniformBuffers = 12;
        device.limits.maxPerStageDescriptorSamplers = 16;
    };
    vulkan::Offscreen offscreen = make_offscreen(world);
    offscreen.set_water(must(Water::create(world, {.level_m = -1})));
    expect_colors(must(draw(offscreen, std::array{tiling(0, 1, painted)})), 1);
}

TEST_F(DeviceLimits, ACoarseRasteriserIsLeftForTheComputePathOrRefused) {
    std::uint32_t bits = 8;
    disguise = [&](VkPhysicalDeviceProperties& device) {
        device.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
        device.limits.subPixelPrecisionBits = bits;
    };
    EXPECT_EQ(make_offscreen(world).path(), Path::tessellation);
    bits = 4;
    vulkan::Offscreen offscreen = make_offscreen(world);
    EXPECT_EQ(offscreen.path(), Path::compute);
    for (const vulkan::RendererSettings& settings : {vulkan::RendererSettings{.path = Path::grid},
                                                     {.path = Path::tessellation},
                                                     {.shading = Shading::forward}})
        EXPECT_THAT(error_of(offscreen.change(settings)), HasSubstr("subPixelPrecisionBits of 4"));
    EXPECT_TRUE(offscreen.change({.detail = {.lod = Lod::chunks}})) << "which promises no error";
}

TEST_F(DeviceLimits, AnotherDriverIsNotGivenAKeptCacheAndCompilesSideBySide) {
    const auto blobs_of = [](const vulkan::Offscreen& offscreen) {
        return gpu::unpack_cache(must(offscreen.pipeline_cache()));
    };
    const gpu::CachedBlobs first = blobs_of(make_offscreen(world));
    disguise = [](VkPhysicalDeviceProperties& device) {
        device.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        ++device.driverVersion;
    };
    vulkan::Offscreen offscreen = make_offscreen(world);
    EXPECT_FALSE(blobs_of(offscreen).contains(first.begin()->first));
    const double created_ms = offscreen.setup_ms();
    expect_colors(must(draw(offscreen, std::array{tiling(0, 1, painted)})), 1);
    EXPECT_GT(offscreen.setup_ms(), created_ms);
}

TEST_F(DeviceLimits, AllocationsDoNotGrowWithMaterialsOrModels) {
    constexpr int count = 350;
    vulkan::Offscreen offscreen = make_offscreen(world, {.path = Path::grid});
    const auto allocations_for = [&](const std::vector<Instance>& instances, int squares) {
        const int before = all_allocations;
        expect_colors(must(draw(offscreen, instances)), squares);
        return all_allocations - before;
    };
    allocations_for({tiling(0, 1, painted)}, 1);
    const int settled = live_allocations;
    EXPECT_LE(settled, 12) << "the terrain's own resources share blocks too";

    EXPECT_LE(allocations_for({tiling(0, count, painted)}, count), 3);
    std::vector<Instance> models;
    models.reserve(count / 7);
    for (int index = 0; index < count / 7; ++index) models.push_back(tiling(index, 1, painted));
    EXPECT_LE(allocations_for(models, count / 7), 3);

    models.clear();
    for (int frame = 0; frame < 2; ++frame) must(draw(offscreen, {}));
    EXPECT_LE(live_allocations, settled) << "blocks go with the last resource in them";
}

TEST_F(DeviceLimits, APictureThatMaterialsShareIsUploadedOnce) {
    const ModelMaterial atlas{.albedo = make_bitmap({256, 256}, 3, [](int, int, int) { return 0.5; })};
    vulkan::Offscreen offscreen = make_offscreen(world, {.path = Path::grid});
    const auto bytes_for = [&](int count) {
        const std::array instances{tiling(0, count, [&](int) -> const ModelMaterial& { return atlas; })};
        return must(draw(offscreen, instances)).statistics.gpu_bytes;
    };
    const std::uint64_t for_one = bytes_for(1);
    EXPECT_LT(bytes_for(17), for_one + std::uint64_t{256} * 256 * 4);
}

TEST_F(DeviceLimits, BlocksAreSharedWithoutOverlapAndTheirGapsUsedAgain) {
    VulkanDevice device(!is_thorough());
    const int before = live_allocations;
    std::mt19937 random(1);
    {
        constexpr std::size_t stride = 509;
        std::vector<std::shared_ptr<gpu::Buffer>> buffers(100);
        for (int turn = 0; turn < 3000; ++turn) {
            const std::size_t index = random() % buffers.size();
            std::shared_ptr<gpu::Buffer>& buffer = buffers[index];
            const auto tag = static_cast<std::byte>(index);
            // From the end, so that its last byte is among them.
            const auto byte_at = [&](std::size_t back) -> std::byte& {
                return buffer->bytes()[buffer->size_bytes() - 1 - back];
            };
            for (std::size_t back = 0; buffer && back < buffer->size_bytes(); back += stride)
                ASSERT_EQ(byte_at(back), tag);
            buffer = device.gpu.create_buffer(1 + random() % 200'000, gpu::BufferKind::upload);
            std::fill_n(buffer->bytes(), buffer->size_bytes(), tag);
        }
        EXPECT_LE(live_allocations - before, 3) << "some 10 MB are in use, of the 300 MB that ever were";
    }
    EXPECT_EQ(live_allocations, before);
    device.check_validation();
}

}  // namespace
}  // namespace talus::test
