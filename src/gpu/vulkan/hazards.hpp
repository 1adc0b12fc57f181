#pragma once

#include "gpu/vulkan/resources.hpp"

namespace talus::vulkan {

/// Works out the barriers of one queue from the order in which its resources are used. A memory barrier is
/// global: it orders two kinds of access for every resource. So this keeps when each pair was last ordered,
/// and records a barrier only where a use conflicts with one that came after that.
class Hazards {
public:
    void synchronise(VkCommandBuffer commands, std::span<const gpu::Use> uses);
    /// With no barrier.
    void note(std::span<const gpu::Use> uses) const;

private:
    /// The earlier accesses that no barrier has put before this one.
    gpu::Access unordered_before(const LastAccesses& earlier, gpu::Access access) const;

    std::uint64_t step_ = 1;
    std::array<StepsByAccess, gpu::access::kind_count> ordered_at_{};  // By the earlier kind, then the later.
};

}  // namespace talus::vulkan
