// A Vulkan host's own images, filled by compute.
#include "render/hosts.hpp"
#include "render/targets_fixture.hpp"

namespace talus::test {
namespace {

struct ValidatedDevice : VulkanDevice {
    ValidatedDevice() : VulkanDevice(!is_thorough()) {}
};

/// An engine's, in a format that Talus's own textures may not have.
class DepthBuffer {
public:
    DepthBuffer(vulkan::Device& device, VkFormat format, glm::uvec2 size_px)
        : memory_(device.host()),
          size_px_(size_px),
          has_stencil_(format != VK_FORMAT_D32_SFLOAT),
          pixels_(device.create_buffer(sizeof(float) * size_px.x * size_px.y, gpu::BufferKind::readback)) {
        const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {size_px.x, size_px.y, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
        image_ = vulkan::create<vulkan::OwnedImage>(device.host(), vkCreateImage, info, "create an image");
        vulkan::MemoryRequest request{.image = image()};
        vkGetImageMemoryRequirements(device.host().device, image(), &request.requirements);
        allocation_ = memory_.allocate(request);
    }

    VkImage image() const { return image_.get(); }

    void hand_over(VkCommandBuffer commands) const {
        transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    }

    void read_back(VkCommandBuffer commands) const {
        transition(commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1},
                                    .imageExtent = {size_px_.x, size_px_.y, 1}};
        vkCmdCopyImageToBuffer(commands, image(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                               vulkan::native(*pixels_).handle(), 1, &all);
    }

    std::uint32_t bits_at(glm::uvec2 pixel) const {
        return reinterpret_cast<const std::uint32_t*>(pixels_->bytes())[pixel.y * size_px_.x + pixel.x];
    }

private:
    void transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const {
        const VkImageAspectFlags stencil = has_stencil_ ? VkImageAspectFlags{VK_IMAGE_ASPECT_STENCIL_BIT} : 0;
        const VkImageMemoryBarrier barrier{
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_TRANSFER_READ_BIT,
            .oldLayout = from,
            .newLayout = to,
            .image = image(),
            .subresourceRange = {stencil | VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1}};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                             nullptr, 0, nullptr, 1, &barrier);
    }

    vulkan::Memory memory_;
    glm::uvec2 size_px_;
    bool has_stencil_;
    std::shared_ptr<gpu::Buffer> pixels_;
    std::unique_ptr<vulkan::Allocation> allocation_;
    vulkan::OwnedImage image_;
};

class HostsTargets : public TargetsFixture<vulkan::Api, ValidatedDevice> {
protected:
    VkImageView handle_of(const HostImage& image) const override {
        return vulkan::native(image.texture()).view();
    }

    HostImage half_floats{device.gpu, {size_px, gpu::Format::rgba16_float, gpu::TextureKind::storage}};
};

TEST_F(HostsTargets, GetWhatItsPassWouldInEveryFormatAndDepthRange) {
    expect_every_format_and_depth_range();
}

TEST_F(HostsTargets, IncludeADepthBufferWithOrWithoutAStencil) {
    view.look = plain;
    const DepthRange range{.reversed = false, .far_m = 300};
    change({.depth_range = range}, gpu::Format::undefined);
    const Picture expected = drawn_in_a_pass();
    for (const VkFormat format :
         {VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D24_UNORM_S8_UINT}) {
        SCOPED_TRACE(format);
        change({.depth_format = format, .depth_range = range}, gpu::Format::rgba16_float);
        const DepthBuffer buffer(device.gpu, format, size_px + 4);
        view.targets = {.color = handle_of(half_floats), .depth_buffer = buffer.image()};
        run_frame([&](VkCommandBuffer commands) {
            half_floats.hand_over(commands);
            buffer.hand_over(commands);
            must(renderer.prepare(commands, frame, view));
            buffer.read_back(commands);
        });
        expect_depths(expected, [&](glm::ivec2 pixel) {
            const std::uint32_t bits = buffer.bits_at(pixel);
            return format == VK_FORMAT_D24_UNORM_S8_UINT ? (bits & 0xffffff) / double{0xffffff}
                                                         : std::bit_cast<float>(bits);
        });
    }
}

TEST_F(HostsTargets, LeaveOnlyAnOverlayToDraw) {
    view.water.reset();
    view.instances.clear();
    view.targets = {handle_of(half_floats)};
    change({}, gpu::Format::rgba16_float);
    const render::Canvas canvas(device.gpu, size_px);
    for (const Show show : {Show::plain, Show::levels}) {
        view.look.show = show;
        run_frame([&](VkCommandBuffer commands) {
            half_floats.hand_over(commands);
            must(renderer.prepare(commands, frame, view));
            canvas.begin_pass(commands);
            must(renderer.draw(commands, view));
            canvas.end_pass();
            canvas.record_readback();
        });
        Picture picture;
        canvas.read(view.camera, DepthKind::planar, picture);
        EXPECT_EQ(std::ranges::max(picture.color) > 0, show == Show::levels);
    }
}

TEST_F(HostsTargets, ThatCannotBeFilledAreNamed) {
    using testing::HasSubstr;
    EXPECT_THAT(error_of(renderer.change({.target_format = VK_FORMAT_R5G6B5_UNORM_PACK16})),
                HasSubstr("none for targets"));
    view.targets = {handle_of(half_floats)};
    EXPECT_THAT(refusal(), HasSubstr("no target format"));
    change({.shading = Shading::forward}, gpu::Format::rgba16_float);
    EXPECT_THAT(refusal(), HasSubstr("need deferred shading"));
    change({.depth_format = VK_FORMAT_D16_UNORM}, gpu::Format::rgba16_float);
    const DepthBuffer buffer(device.gpu, VK_FORMAT_D32_SFLOAT, size_px);
    view.targets = {.color = handle_of(half_floats), .depth_buffer = buffer.image()};
    EXPECT_THAT(refusal(), HasSubstr("depth cannot be copied"));
    view.targets = vulkan::Targets();
    EXPECT_THAT(refusal(), HasSubstr("colour target is null"));
    view.caster = vulkan::CasterPass();
    EXPECT_THAT(refusal(), HasSubstr("takes no targets"));
}

}  // namespace
}  // namespace talus::test
