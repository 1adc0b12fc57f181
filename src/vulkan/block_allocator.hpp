#pragma once

#include <memory>
#include <vector>

#include "talus/vulkan/devices.hpp"

namespace talus::vulkan {

class MemoryBlock;

/// Puts many resources into each vkAllocateMemory, of which a device may allow only 4,096. A block lives for
/// as long as anything in it does, even beyond the allocator.
class BlockAllocator final : public Allocator {
public:
    /// A new block is as large as all of its kind so far, from `least_block_bytes` up to 128 MB, or as the
    /// resource if that is larger.
    BlockAllocator(const HostDevice& host, VkDeviceSize least_block_bytes)
        : host_(host), least_block_bytes_(least_block_bytes) {}

    Result<std::unique_ptr<Allocation>> allocate(const MemoryRequest& request) override;

private:
    std::unique_ptr<Allocation> place(const MemoryRequest& request);

    HostDevice host_;
    VkDeviceSize least_block_bytes_;
    std::vector<std::weak_ptr<MemoryBlock>> blocks_;  // The newest first.
};

}  // namespace talus::vulkan
