#include "gpu/vulkan/resources.hpp"

#include "core/failure.hpp"

namespace talus::vulkan {
namespace {

std::uint32_t memory_type_for(VkPhysicalDevice device, const MemoryRequest& request) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (const VkMemoryPropertyFlags flags :
         {request.required_flags | request.preferred_flags, request.required_flags})
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type)
            if ((request.requirements.memoryTypeBits >> type & 1) != 0 &&
                (memory.memoryTypes[type].propertyFlags & flags) == flags)
                return type;
    fail("the Vulkan device has no suitable kind of memory; try another device");
}

struct DeviceMemory final : gpu::MemoryBlock {
    DeviceMemory(const HostDevice& host, std::size_t size_bytes, std::uint32_t type, bool is_mapped)
        : MemoryBlock(size_bytes) {
        const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .allocationSize = size_bytes,
                                        .memoryTypeIndex = type};
        memory = create<OwnedMemory>(host, vkAllocateMemory, info, "allocate memory");
        if (is_mapped)
            check(vkMapMemory(host.device, memory.get(), 0, VK_WHOLE_SIZE, 0, &bytes), "map a buffer");
    }

    OwnedMemory memory;
    void* bytes = nullptr;
};

struct BlockRange final : Allocation {
    const DeviceMemory& block() const { return static_cast<const DeviceMemory&>(range.block()); }
    void* mapped() const override { return static_cast<std::byte*>(block().bytes) + range.offset_bytes(); }

    gpu::MemoryRange range;
};

VkBufferUsageFlags buffer_usage(gpu::BufferKind kind) {
    constexpr VkBufferUsageFlags written = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    constexpr std::array<VkBufferUsageFlags, 4> usages{
        written | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
        written | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
            VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
        VK_BUFFER_USAGE_TRANSFER_SRC_BIT, written};
    return usages[static_cast<std::size_t>(kind)];
}

VkImageUsageFlags image_usage(const gpu::TextureDescription& texture) {
    if (texture.kind == gpu::TextureKind::sampled)
        return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkImageUsageFlags read =
        texture.samples == 1 ? VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0;
    if (texture.kind == gpu::TextureKind::storage)
        return read | VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return read | (texture.format == gpu::Format::depth32_float ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

}  // namespace

VkFormat vulkan_format(gpu::Format format) {
    constexpr std::array formats{VK_FORMAT_UNDEFINED,
                                 VK_FORMAT_R16_UNORM,
                                 VK_FORMAT_R32_SFLOAT,
                                 VK_FORMAT_R32_SINT,
                                 VK_FORMAT_R32_UINT,
                                 VK_FORMAT_R16G16_SFLOAT,
                                 VK_FORMAT_R32G32_SFLOAT,
                                 VK_FORMAT_R32G32_UINT,
                                 VK_FORMAT_R8G8B8A8_SRGB,
                                 VK_FORMAT_R8G8B8A8_UNORM,
                                 VK_FORMAT_R16G16B16A16_SFLOAT,
                                 VK_FORMAT_R16G16B16A16_UNORM,
                                 VK_FORMAT_B8G8R8A8_SRGB,
                                 VK_FORMAT_B8G8R8A8_UNORM,
                                 VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                 VK_FORMAT_B10G11R11_UFLOAT_PACK32,
                                 VK_FORMAT_BC3_SRGB_BLOCK,
                                 VK_FORMAT_BC3_UNORM_BLOCK,
                                 VK_FORMAT_D24_UNORM_S8_UINT,
                                 VK_FORMAT_D32_SFLOAT_S8_UINT,
                                 VK_FORMAT_D32_SFLOAT};
    static_assert(formats.size() == gpu::format_count);
    return formats[static_cast<std::size_t>(format)];
}

std::unique_ptr<Allocation> Memory::allocate(const MemoryRequest& request) {
    const bool is_mapped = request.required_flags != 0;
    if (host_.allocator) {
        std::unique_ptr<Allocation> allocation = value_or_fail(host_.allocator->allocate(request));
        if (!allocation) fail("the host's allocator gave a null allocation; return an error instead");
        if (is_mapped && !allocation->mapped())
            fail("the host's allocator left host-visible memory unmapped; map it for as long as it lives");
        return allocation;
    }
    const std::uint32_t type = memory_type_for(host_.physical_device, request);
    // Images beside buffers would need `bufferImageGranularity` between them.
    const std::uint32_t kind = type << 2 | (request.image ? 2U : 0U) | (is_mapped ? 1U : 0U);
    auto made = std::make_unique<BlockRange>();
    made->range = blocks_.allocate(
        kind, request.requirements.size, request.requirements.alignment,
        [&](std::size_t bytes) { return std::make_shared<DeviceMemory>(host_, bytes, type, is_mapped); });
    VkDeviceMemory memory = made->block().memory.get();
    const std::size_t offset_bytes = made->range.offset_bytes();
    check(request.buffer ? vkBindBufferMemory(host_.device, request.buffer, memory, offset_bytes)
                         : vkBindImageMemory(host_.device, request.image, memory, offset_bytes),
          "bind memory");
    return made;
}

Buffer::Buffer(Memory& memory, std::size_t size_bytes, gpu::BufferKind kind) : gpu::Buffer(kind) {
    size_bytes_ = size_bytes;
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_bytes, .usage = buffer_usage(kind)};
    buffer_ = create<OwnedBuffer>(memory.host(), vkCreateBuffer, info, "create a buffer");
    MemoryRequest request{.buffer = handle(), .preferred_flags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    if (kind == gpu::BufferKind::upload || kind == gpu::BufferKind::readback) {
        request.required_flags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        request.preferred_flags = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    }
    vkGetBufferMemoryRequirements(memory.host().device, handle(), &request.requirements);
    memory_ = memory.allocate(request);
}

Texture::Texture(Memory& memory, const gpu::TextureDescription& description) : gpu::Texture(description) {
    const HostDevice& host = memory.host();
    const glm::uvec2 size = description.size;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = description.is_read_as_float ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vulkan_format(description.format),
        .extent = {size.x, size.y, 1},
        .mipLevels = range().levelCount,
        .arrayLayers = range().layerCount,
        .samples = static_cast<VkSampleCountFlagBits>(description.samples),
        .usage = image_usage(description)};
    image_ = create<OwnedImage>(host, vkCreateImage, info, "create an image");
    MemoryRequest request{.image = handle(), .preferred_flags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    vkGetImageMemoryRequirements(host.device, handle(), &request.requirements);
    size_bytes_ = request.requirements.size;
    memory_ = memory.allocate(request);

    const auto view_as = [&](gpu::Format format) {
        const VkImageViewCreateInfo view_info{
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .image = handle(),
            .viewType = description.array_layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
            .format = vulkan_format(format),
            .subresourceRange = range()};
        return create<OwnedImageView>(host, vkCreateImageView, view_info, "create an image view");
    };
    view_ = view_as(description.format);
    if (description.is_read_as_float) sampled_view_ = view_as(gpu::Format::r32_float);
}

VkImageSubresourceRange Texture::range() const {
    const bool is_depth = description().format == gpu::Format::depth32_float;
    return {.aspectMask = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
            .levelCount = static_cast<std::uint32_t>(description().mip_levels),
            .layerCount = static_cast<std::uint32_t>(description().layer_count())};
}

VkImageLayout Texture::layout_for(gpu::Access access) const {
    if (access == gpu::access::copy_read) return VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    if (description().kind == gpu::TextureKind::storage) return VK_IMAGE_LAYOUT_GENERAL;
    if (access == gpu::access::copy_write) return VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    return (access & gpu::access::shader_read) != 0 ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                                    : VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
}

}  // namespace talus::vulkan
