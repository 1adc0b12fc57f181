#include "vulkan/memory.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "vulkan/block_allocator.hpp"

namespace talus::vulkan {
namespace {

std::unique_ptr<Allocation> allocate(const HostDevice& host, MemoryRequest request, Residence residence) {
    if (residence == Residence::device) {
        request.preferred_flags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    } else {
        request.required_flags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        request.preferred_flags = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    }
    // The terrain has a few large resources, so each can have memory of its own.
    if (!host.allocator) return value_or_fail(BlockAllocator(host, 0).allocate(request));
    std::unique_ptr<Allocation> allocation = value_or_fail(host.allocator->allocate(request));
    if (!allocation) fail("the host's allocator gave a null allocation; return an error instead");
    if (request.required_flags != 0 && !allocation->mapped())
        fail("the host's allocator left host-visible memory unmapped; map it for as long as it lives");
    return allocation;
}

}  // namespace

Buffer::Buffer(const HostDevice& host, std::size_t size_bytes, VkBufferUsageFlags usage, Residence residence)
    : size_bytes_(size_bytes) {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_bytes, .usage = usage};
    buffer_ = create<OwnedBuffer>(host, vkCreateBuffer, info, "create a buffer");
    MemoryRequest request{.buffer = handle()};
    vkGetBufferMemoryRequirements(host.device, handle(), &request.requirements);
    memory_ = allocate(host, request, residence);
    if (residence != Residence::device) mapped_ = static_cast<std::byte*>(memory_->mapped());
}

Image::Image(const HostDevice& host, const ImageSettings& settings) : size_(settings.size) {
    const bool is_depth = (settings.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    range_ = {.aspectMask = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
              .levelCount = static_cast<std::uint32_t>(settings.mip_levels),
              .layerCount = static_cast<std::uint32_t>(std::max(settings.array_layers, 1))};
    const bool has_second_view = settings.second_format != VK_FORMAT_UNDEFINED;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = has_second_view ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = settings.format,
        .extent = copy_region(0).imageExtent,
        .mipLevels = range_.levelCount,
        .arrayLayers = range_.layerCount,
        .samples = settings.samples,
        .usage = settings.usage};
    image_ = create<OwnedImage>(host, vkCreateImage, info, "create an image");
    MemoryRequest request{.image = handle()};
    vkGetImageMemoryRequirements(host.device, handle(), &request.requirements);
    size_bytes_ = request.requirements.size;
    memory_ = allocate(host, request, Residence::device);

    VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = handle(),
        .viewType = settings.array_layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = settings.format,
        .subresourceRange = range_};
    view_ = create<OwnedImageView>(host, vkCreateImageView, view_info, "create an image view");
    if (!has_second_view) return;
    view_info.format = settings.second_format;
    second_view_ = create<OwnedImageView>(host, vkCreateImageView, view_info, "create an image view");
}

VkBufferImageCopy Image::copy_region(std::size_t buffer_offset, int layer, int mip_level) const {
    return {.bufferOffset = buffer_offset,
            .imageSubresource = {range_.aspectMask, static_cast<std::uint32_t>(mip_level),
                                 static_cast<std::uint32_t>(layer), 1},
            .imageExtent = {static_cast<std::uint32_t>(size_.x >> mip_level),
                            static_cast<std::uint32_t>(size_.y >> mip_level), 1}};
}

}  // namespace talus::vulkan
