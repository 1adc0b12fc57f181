#pragma once

#include "gpu/vulkan/device.hpp"

namespace talus::vulkan {

/// The descriptor sets of one frame in flight, from a pool that only grows.
class DescriptorSets {
public:
    void write(Device& device, std::span<const gpu::BindingSet> sets, std::span<const gpu::Binding> bindings);
    void rewrite(Device& device, gpu::SlotKind kind, gpu::SlotInSet place, const gpu::Binding& binding) const;
    VkDescriptorSet operator[](std::size_t index) const { return sets_[index]; }

private:
    void empty_pool(const HostDevice& host, std::span<const gpu::BindingSet> sets);

    /// By VkDescriptorType, and in the last place the sets.
    using Counts = std::array<std::uint32_t, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 2>;

    OwnedDescriptorPool pool_;
    Counts capacity_{};
    std::vector<VkDescriptorSet> sets_;
};

}  // namespace talus::vulkan
