#pragma once

#include <array>

#include "gpu/block_allocator.hpp"
#include "gpu/encoder.hpp"
#include "gpu/vulkan/handles.hpp"

namespace talus::vulkan {

VkFormat vulkan_format(gpu::Format format);

/// Device memory: from the host's allocator if it has one, and otherwise from a few large blocks.
class Memory {
public:
    explicit Memory(const HostDevice& host) : host_(host) {}

    const HostDevice& host() const { return host_; }
    /// It binds the buffer or the image too.
    std::unique_ptr<Allocation> allocate(const MemoryRequest& request);

private:
    HostDevice host_;
    gpu::BlockAllocator blocks_;
};

/// A step of `Hazards` for each kind of access.
using StepsByAccess = std::array<std::uint64_t, gpu::access::kind_count>;

/// The last write and the reads since, and when each kind of them last came.
struct LastAccesses {
    gpu::Access kinds = 0;
    StepsByAccess steps{};
};

class Buffer final : public gpu::Buffer {
public:
    Buffer(Memory& memory, std::size_t size_bytes, gpu::BufferKind kind);

    VkBuffer handle() const { return buffer_.get(); }
    /// Host-visible memory stays mapped, and is coherent.
    std::byte* bytes() override { return static_cast<std::byte*>(memory_->mapped()); }

    LastAccesses last_accesses{};

private:
    std::unique_ptr<Allocation> memory_;
    OwnedBuffer buffer_;
};

class Texture final : public gpu::Texture {
public:
    Texture(Memory& memory, const gpu::TextureDescription& description);

    VkImage handle() const { return image_.get(); }
    VkImageView view() const { return view_.get(); }
    VkImageView sampled_view() const { return sampled_view_ ? sampled_view_.get() : view(); }
    VkImageSubresourceRange range() const;
    /// One that compute shaders write stays in the general layout.
    VkImageLayout layout_for(gpu::Access access) const;

    LastAccesses last_accesses{};
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;

private:
    std::unique_ptr<Allocation> memory_;
    OwnedImage image_;
    OwnedImageView view_;
    OwnedImageView sampled_view_;
};

/// All resources of a Vulkan device are of the two classes above.
inline Buffer& native(gpu::Buffer& buffer) {
    return static_cast<Buffer&>(buffer);
}

inline Texture& native(gpu::Texture& texture) {
    return static_cast<Texture&>(texture);
}

}  // namespace talus::vulkan
