#include "vulkan/block_allocator.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>

#include "core/alignment.hpp"
#include "core/failure.hpp"
#include "vulkan/handles.hpp"

namespace talus::vulkan {

/// One vkAllocateMemory. It has a lock since a view, which may hold a model's last reference, can be
/// destroyed on another thread than the renderer's.
class MemoryBlock {
public:
    struct Kind {
        std::uint32_t memory_type;
        bool is_for_images;  // Beside buffers they would need `bufferImageGranularity` between them.
        bool is_mapped;

        bool operator==(const Kind&) const = default;
    };

    MemoryBlock(const HostDevice& host, Kind kind, VkDeviceSize size_bytes)
        : kind_(kind), size_bytes_(size_bytes) {
        const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .allocationSize = size_bytes,
                                        .memoryTypeIndex = kind.memory_type};
        memory_ = create<OwnedMemory>(host, vkAllocateMemory, info, "allocate memory");
        if (kind.is_mapped)
            check(vkMapMemory(host.device, memory_.get(), 0, VK_WHOLE_SIZE, 0, &mapped_), "map a buffer");
    }

    Kind kind() const { return kind_; }
    VkDeviceSize size_bytes() const { return size_bytes_; }
    VkDeviceMemory handle() const { return memory_.get(); }
    void* mapped(VkDeviceSize offset) const {
        return mapped_ ? static_cast<std::byte*>(mapped_) + offset : nullptr;
    }

    /// The offset of a range that is now taken, if there was room.
    std::optional<VkDeviceSize> take(const VkMemoryRequirements& need) {
        const std::scoped_lock lock(mutex_);
        // From the end, where a block that is still filling has its room.
        VkDeviceSize gap_end = size_bytes_;
        for (auto before = taken_.rbegin();; gap_end = before++->first) {
            const VkDeviceSize offset = before == taken_.rend() ? 0 : aligned(before->second, need.alignment);
            if (offset + need.size <= gap_end) return taken_.emplace(offset, offset + need.size).first->first;
            if (before == taken_.rend()) return std::nullopt;
        }
    }

    void give_back(VkDeviceSize offset) {
        const std::scoped_lock lock(mutex_);
        taken_.erase(offset);
    }

private:
    Kind kind_;
    VkDeviceSize size_bytes_;
    OwnedMemory memory_;
    void* mapped_ = nullptr;
    std::mutex mutex_;
    std::map<VkDeviceSize, VkDeviceSize> taken_;  // From each range's start to its end.
};

namespace {

constexpr VkDeviceSize most_block_bytes = VkDeviceSize{128} << 20;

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

class BlockRange final : public Allocation {
public:
    ~BlockRange() override {
        if (block_) block_->give_back(offset_);
    }

    void* mapped() const override { return block_->mapped(offset_); }

    /// Binds the resource to a range of the block. False if that has no room.
    bool settle_in(const std::shared_ptr<MemoryBlock>& block, VkDevice device, const MemoryRequest& request) {
        const std::optional<VkDeviceSize> offset = block->take(request.requirements);
        if (!offset) return false;
        block_ = block;
        offset_ = *offset;
        check(request.buffer ? vkBindBufferMemory(device, request.buffer, block->handle(), offset_)
                             : vkBindImageMemory(device, request.image, block->handle(), offset_),
              "bind memory");
        return true;
    }

private:
    std::shared_ptr<MemoryBlock> block_;
    VkDeviceSize offset_ = 0;
};

}  // namespace

Result<std::unique_ptr<Allocation>> BlockAllocator::allocate(const MemoryRequest& request) {
    return guarded([&] { return place(request); });
}

std::unique_ptr<Allocation> BlockAllocator::place(const MemoryRequest& request) {
    const MemoryBlock::Kind kind{memory_type_for(host_.physical_device, request),
                                 request.image != VK_NULL_HANDLE, request.required_flags != 0};
    auto range = std::make_unique<BlockRange>();
    VkDeviceSize held_bytes = 0;
    for (const std::weak_ptr<MemoryBlock>& known : blocks_) {
        const std::shared_ptr<MemoryBlock> block = known.lock();
        if (!block || block->kind() != kind) continue;
        if (range->settle_in(block, host_.device, request)) return range;
        held_bytes += block->size_bytes();
    }
    const auto block = std::make_shared<MemoryBlock>(
        host_, kind,
        std::max(request.requirements.size, std::clamp(held_bytes, least_block_bytes_, most_block_bytes)));
    std::erase_if(blocks_, [](const std::weak_ptr<MemoryBlock>& known) { return known.expired(); });
    blocks_.emplace(blocks_.begin(), block);
    range->settle_in(block, host_.device, request);
    return range;
}

}  // namespace talus::vulkan
