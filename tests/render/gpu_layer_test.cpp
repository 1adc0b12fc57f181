// The GPU layer by itself, and what the renderer asks of it.
#include <gmock/gmock.h>
#include <glm/gtc/color_space.hpp>

#include "core/checksum.hpp"
#include "gpu/pipeline_cache.hpp"
#include "gpu/upload_arena.hpp"
#include "gpu/vulkan/device.hpp"
#include "gpu/vulkan/spirv_reflection.hpp"
#include "render/drawing.hpp"
#include "render/hosts.hpp"
#include "render/mipmaps.hpp"
#include "render/mutations.hpp"
#include "vulkan/own_device.hpp"

namespace talus::test {
namespace {

std::span<const std::uint32_t> spirv_of(std::string_view name) {
    return std::ranges::find(vulkan::own_shaders(), name, &CompiledShader::name)->code;
}

TEST(SpirvReflection, FindsWhatAShaderUsesAndNothingThatItOnlyIncludes) {
    using enum gpu::SlotKind;
    using Named = std::pair<std::string_view, gpu::SlotKind>;
    const auto slots_of = [](std::string_view name) {
        std::vector<Named> slots;
        for (const vulkan::SpirvResource& resource : vulkan::reflect_spirv(spirv_of(name)).resources)
            slots.emplace_back(resource.slot.name, resource.slot.kind);
        return slots;
    };
    EXPECT_THAT(slots_of("fxaa"),
                testing::UnorderedElementsAre(Named{"View", constants}, Named{"jagged", texture},
                                              Named{"linear_clamp", sampler},
                                              Named{"color_output", written_texture}));
    EXPECT_THAT(slots_of("pose_models"),
                testing::UnorderedElementsAre(Named{"instances", buffer}, Named{"joints", buffer},
                                              Named{"model_vertices", buffer},
                                              Named{"posed_vertices", written_buffer}));
    EXPECT_TRUE(vulkan::reflect_spirv(spirv_of("pose_models")).has_push_constants);
    EXPECT_EQ(vulkan::reflect_spirv(spirv_of("fxaa")).group_size, 16 * 8);
}

TEST(SpirvReflection, SurvivesDamage) {
    expect_survives_damage(spirv_of("pose_models"), 900, vulkan::reflect_spirv);
}

TEST(PipelineCacheBytes, ComeBackWholeOrNotAtAll) {
    const gpu::CachedBlobs blobs{
        {7, std::vector(5, std::byte{1})}, {0, {}}, {9, std::vector(40, std::byte{2})}};
    const std::vector<std::byte> bytes = gpu::pack_cache(blobs);
    EXPECT_EQ(gpu::unpack_cache(bytes), blobs);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_THAT(gpu::unpack_cache(std::span(bytes).first(at)), testing::IsEmpty()) << at;
        std::vector<std::byte> damaged = bytes;
        damaged[at] ^= std::byte{0x40};
        EXPECT_THAT(gpu::unpack_cache(damaged), testing::IsEmpty()) << at;
        // Under a checksum that suits, a wrong size must still not be followed.
        const std::uint64_t sum = checksum(std::span(damaged).subspan(sizeof sum));
        std::memcpy(damaged.data(), &sum, sizeof sum);
        EXPECT_LE(gpu::unpack_cache(damaged).size(), blobs.size()) << at;
    }
}

TEST(CommandList, NamesWhatAShaderLacks) {
    VulkanDevice device(false);
    gpu::CommandList list(device.gpu);
    const auto constants = device.gpu.create_buffer(16, gpu::BufferKind::constants);
    const auto depth = device.gpu.create_texture({.format = gpu::Format::r32_uint});
    const gpu::Pipeline& clear = device.gpu.pipeline({.compute = spirv_of("clear_depth")});
    const auto dispatch = [&] { return guarded([&] { list.dispatch(clear, {1, 1, 1}); }); };
    list.bind("View", *constants);
    EXPECT_THAT(error_of(dispatch()), testing::HasSubstr("'depth_bits'"));
    list.bind("depth_bits", *depth);
    EXPECT_THAT(error_of(dispatch()), testing::HasSubstr("'depth_bits'")) << "shaders cannot write that one";
}

TEST(Mipmaps, AverageLightAndNotItsEncoding) {
    constexpr int side = 256;
    std::vector<glm::u8vec4> texels;
    texels.reserve(std::size_t{side} * side);
    for (int index = 0; index < side * side; ++index)
        texels.emplace_back(index % 2 * 255, 90, index / side, index % 2 * 255);
    const std::vector<std::byte> contents = render::with_mip_levels(
        Jobs(), {.size = {side, side}, .format = gpu::Format::rgba8_srgb, .mip_levels = 9},
        std::as_bytes(std::span(texels)));
    ASSERT_EQ(contents.size(), 4 * (4 * side * side - 1) / 3);
    glm::dvec3 light(0);
    for (const glm::u8vec4 texel : texels) light += glm::convertSRGBToLinear(glm::dvec3(texel) / 255.0);
    const glm::dvec4 expected(255.0 * glm::convertLinearToSRGB(light / double{side * side}), 127.5);
    for (int channel = 0; channel < 4; ++channel)
        EXPECT_NEAR(static_cast<int>(contents[contents.size() - 4 + channel]), expected[channel], 1.5)
            << channel;
}

TEST(Mipmaps, SampleAnOddSizeAtEachCoarserCentre) {
    const std::array<std::uint16_t, 5> ramp{0, 1000, 2000, 3000, 4000};
    const std::vector<std::byte> contents =
        render::with_mip_levels(Jobs(), {.size = {5, 1}, .format = gpu::Format::r16_unorm, .mip_levels = 3},
                                std::as_bytes(std::span(ramp)));
    std::array<std::uint16_t, 8> values{};
    ASSERT_EQ(contents.size(), sizeof values);
    std::memcpy(values.data(), contents.data(), sizeof values);
    EXPECT_THAT(values, testing::ElementsAre(0, 1000, 2000, 3000, 4000, 750, 3250, 2000));
}

/// Counts the bytes that are asked for, and has Talus's own blocks supply them.
struct CountingAllocator final : vulkan::Allocator {
    explicit CountingAllocator(const vulkan::HostDevice& host) : memory(host) {}

    Result<std::unique_ptr<vulkan::Allocation>> allocate(const vulkan::MemoryRequest& request) override {
        if (request.required_flags == 0) device_bytes += request.requirements.size;
        return memory.allocate(request);
    }

    vulkan::Memory memory;
    std::size_t device_bytes = 0;
};

TEST(Views, ShareTheirListsOfPatches) {
    const VulkanDevice device(false);
    CountingAllocator allocator(device.host());
    vulkan::HostDevice host = device.host();
    host.allocator = &allocator;
    vulkan::Renderer renderer = must(vulkan::Renderer::create(host, hills(), {.loading = Loading::blocking}));
    std::array<vulkan::View, 2> views;
    vulkan::Submission submission(device);
    VkCommandBuffer commands = submission.begin();
    for (vulkan::View& view : views) {
        allocator.device_bytes = 0;
        view.camera = camera_at({300, 600, 300}, {1500, 200, 1400}, 60, {32, 18});
        view.look = plain;
        must(renderer.prepare(commands, {}, view));
    }
    EXPECT_LT(allocator.device_bytes, 1 << 20) << "where the lists alone take over 20 MB";
}

TEST(UploadArena, KeepsALargeBufferOnlyWhileFramesGoOnNeedingIt) {
    const vulkan::OwnDevice own("", false);
    vulkan::Device device(own.host());
    gpu::UploadArena arena(device);
    const auto frame = [&](std::size_t size_mb) {
        const std::weak_ptr<gpu::Resource> buffer = arena.take(size_mb << 20).buffer->weak_from_this();
        arena.reset();
        return buffer;
    };
    EXPECT_FALSE(frame(1).expired());
    EXPECT_TRUE(frame(40).expired());
    const std::weak_ptr<gpu::Resource> kept = frame(40);
    ASSERT_FALSE(kept.expired());
    EXPECT_EQ(frame(40).lock(), kept.lock());
    frame(1);
    EXPECT_TRUE(kept.expired());
}

}  // namespace
}  // namespace talus::test
