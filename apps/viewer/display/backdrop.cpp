#include "viewer/display/backdrop.hpp"

namespace talus::viewer {
namespace {

using Stage = vk::PipelineStageFlagBits2;
using Access = vk::AccessFlagBits2;
using Usage = vk::ImageUsageFlagBits;
using Memory = vk::MemoryPropertyFlagBits;

constexpr ImageUse drawn_color{Stage::eColorAttachmentOutput,
                               Access::eColorAttachmentRead | Access::eColorAttachmentWrite,
                               vk::ImageLayout::eAttachmentOptimal};
constexpr ImageUse drawn_depth{Stage::eEarlyFragmentTests | Stage::eLateFragmentTests,
                               Access::eDepthStencilAttachmentRead | Access::eDepthStencilAttachmentWrite,
                               vk::ImageLayout::eAttachmentOptimal};
constexpr ImageUse copied_from{Stage::eTransfer, Access::eTransferRead, vk::ImageLayout::eTransferSrcOptimal};
constexpr ImageUse copied_to{Stage::eTransfer, Access::eTransferWrite, vk::ImageLayout::eTransferDstOptimal};
constexpr vk::ImageSubresourceLayers color_layer{vk::ImageAspectFlagBits::eColor, 0, 0, 1};

constexpr ImageUse discarding(ImageUse use) {
    return {use.stages, use.access};
}

vk::UniqueDeviceMemory allocate(const Gpu& gpu, const vk::MemoryRequirements& needs,
                                vk::MemoryPropertyFlags wanted) {
    const vk::PhysicalDeviceMemoryProperties memory = gpu.physical_device.getMemoryProperties();
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type)
        if ((needs.memoryTypeBits >> type & 1) != 0 &&
            (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
            return gpu.device.allocateMemoryUnique({.allocationSize = needs.size, .memoryTypeIndex = type});
    throw vk::OutOfDeviceMemoryError("no kind of memory suits the window's picture");
}

}  // namespace

vk::Format Backdrop::color_format(vk::Format window_format) {
    return window_format == vk::Format::eB8G8R8A8Unorm ? vk::Format::eB8G8R8A8Srgb
                                                       : vk::Format::eR8G8B8A8Srgb;
}

Backdrop::Backdrop(const Gpu& gpu, glm::ivec2 size_px, vk::Format window_format,
                   vk::SampleCountFlagBits samples)
    : gpu_(gpu),
      size_px_(size_px),
      format_(color_format(window_format)),
      samples_(samples),
      color_(create_attachment(format_, Usage::eColorAttachment | Usage::eTransferSrc,
                               vk::SampleCountFlagBits::e1)),
      depth_(create_attachment(depth_format, Usage::eDepthStencilAttachment, samples)) {
    if (samples != vk::SampleCountFlagBits::e1)
        color_samples_ = create_attachment(format_, Usage::eColorAttachment, samples);
}

Backdrop::Attachment Backdrop::create_attachment(vk::Format format, vk::ImageUsageFlags usage,
                                                 vk::SampleCountFlagBits samples) const {
    Attachment made;
    made.image = gpu_.device.createImageUnique({.imageType = vk::ImageType::e2D,
                                                .format = format,
                                                .extent = extent(),
                                                .mipLevels = 1,
                                                .arrayLayers = 1,
                                                .samples = samples,
                                                .usage = usage});
    made.memory = allocate(gpu_, gpu_.device.getImageMemoryRequirements(*made.image), Memory::eDeviceLocal);
    gpu_.device.bindImageMemory(*made.image, *made.memory, 0);
    const auto aspect =
        format == depth_format ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
    made.view = gpu_.device.createImageViewUnique({.image = *made.image,
                                                   .viewType = vk::ImageViewType::e2D,
                                                   .format = format,
                                                   .subresourceRange = {aspect, 0, 1, 0, 1}});
    return made;
}

void Backdrop::begin_pass(vk::CommandBuffer commands) const {
    transition(commands, *color_.image, discarding(copied_from), drawn_color);
    transition(commands, *depth_.image, discarding(drawn_depth), drawn_depth,
               vk::ImageAspectFlagBits::eDepth);
    // Both clear to zero, which in reversed depth is infinitely far.
    vk::RenderingAttachmentInfo color{.imageView = *color_.view,
                                      .imageLayout = drawn_color.layout,
                                      .loadOp = vk::AttachmentLoadOp::eClear,
                                      .storeOp = vk::AttachmentStoreOp::eStore};
    vk::RenderingAttachmentInfo depth = color;
    depth.imageView = *depth_.view;
    if (color_samples_.image) {
        transition(commands, *color_samples_.image, discarding(drawn_color), drawn_color);
        color.imageView = *color_samples_.view;
        color.resolveMode = vk::ResolveModeFlagBits::eAverage;
        color.resolveImageView = *color_.view;
        color.resolveImageLayout = drawn_color.layout;
    }
    commands.beginRendering({.renderArea = {.extent = extent_of(size_px_)},
                             .layerCount = 1,
                             .colorAttachmentCount = 1,
                             .pColorAttachments = &color,
                             .pDepthAttachment = &depth});
}

void Backdrop::end_pass(vk::CommandBuffer commands) const {
    commands.endRendering();
    transition(commands, *color_.image, drawn_color, copied_from);
}

void Backdrop::copy_to(vk::CommandBuffer commands, vk::Image window_image) const {
    transition(commands, window_image, {Stage::eTransfer}, copied_to);
    commands.copyImage(
        *color_.image, copied_from.layout, window_image, copied_to.layout,
        vk::ImageCopy{.srcSubresource = color_layer, .dstSubresource = color_layer, .extent = extent()});
}

Picture Backdrop::read(const Frames& frames) const {
    const std::size_t size_bytes = std::size_t{4} * size_px_.x * size_px_.y;
    const vk::UniqueBuffer buffer =
        gpu_.device.createBufferUnique({.size = size_bytes, .usage = vk::BufferUsageFlagBits::eTransferDst});
    const vk::UniqueDeviceMemory memory = allocate(gpu_, gpu_.device.getBufferMemoryRequirements(*buffer),
                                                   Memory::eHostVisible | Memory::eHostCoherent);
    gpu_.device.bindBufferMemory(*buffer, *memory, 0);
    frames.run_now([&](vk::CommandBuffer commands) {
        commands.copyImageToBuffer(
            *color_.image, copied_from.layout, *buffer,
            vk::BufferImageCopy{.imageSubresource = color_layer, .imageExtent = extent()});
        const vk::MemoryBarrier2 to_host{.srcStageMask = Stage::eTransfer,
                                         .srcAccessMask = Access::eTransferWrite,
                                         .dstStageMask = Stage::eHost,
                                         .dstAccessMask = Access::eHostRead};
        commands.pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &to_host});
    });

    const auto* bytes = static_cast<const std::uint8_t*>(gpu_.device.mapMemory(*memory, 0, size_bytes));
    Picture picture{.size_px = size_px_, .color = {bytes, bytes + size_bytes}};
    if (format_ == vk::Format::eB8G8R8A8Srgb)
        for (std::size_t at = 0; at < size_bytes; at += 4)
            std::swap(picture.color[at], picture.color[at + 2]);
    return picture;
}

}  // namespace talus::viewer
