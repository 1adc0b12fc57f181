#pragma once

#include "gpu/vulkan/device.hpp"

namespace talus::test {

/// Puts each resource some way into its memory, and runs out when told to.
class RationedAllocator final : public vulkan::Allocator {
public:
    explicit RationedAllocator(const vulkan::HostDevice& host) : host_(host) {}

    Result<std::unique_ptr<vulkan::Allocation>> allocate(const vulkan::MemoryRequest& request) override {
        if (ration-- == 0) return tl::unexpected(Error{"the ration is spent", ErrorKind::out_of_memory});
        VkPhysicalDeviceMemoryProperties kinds;
        vkGetPhysicalDeviceMemoryProperties(host_.physical_device, &kinds);
        const VkDeviceSize offset = request.requirements.alignment;
        VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr,
                                  offset + request.requirements.size};
        while ((request.requirements.memoryTypeBits >> info.memoryTypeIndex & 1) == 0 ||
               (~kinds.memoryTypes[info.memoryTypeIndex].propertyFlags & request.required_flags) != 0)
            ++info.memoryTypeIndex;
        auto block = std::make_unique<Block>();
        block->life = life;
        block->memory = vulkan::create<vulkan::OwnedMemory>(host_, vkAllocateMemory, info, "allocate");
        VkDeviceMemory memory = block->memory.get();
        if (request.buffer) vkBindBufferMemory(host_.device, request.buffer, memory, offset);
        if (request.image) vkBindImageMemory(host_.device, request.image, memory, offset);
        if (request.required_flags != 0 && maps)
            vkMapMemory(host_.device, memory, offset, VK_WHOLE_SIZE, 0, &block->bytes);
        return block;
    }

    int ration = -1;
    bool maps = true;
    std::shared_ptr<int> life = std::make_shared<int>();  // Each allocation has a share.

private:
    struct Block final : vulkan::Allocation {
        void* mapped() const override { return bytes; }

        std::shared_ptr<int> life;
        vulkan::OwnedMemory memory;
        void* bytes = nullptr;
    };

    vulkan::HostDevice host_;
};

}  // namespace talus::test
