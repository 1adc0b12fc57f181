#include "vulkan/pass_timer.hpp"

#include <array>

#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {
namespace {

constexpr std::uint32_t mark_count = static_cast<std::uint32_t>(Mark::composited) + 1;

}  // namespace

PassTimer::PassTimer(const HostDevice& host) : device_(host.device) {
    const std::uint32_t bits = queue_families(host.physical_device).at(host.queue_family).timestampValidBits;
    if (bits == 0) return;
    tick_mask_ = ~std::uint64_t{0} >> (64 - bits);
    ms_per_tick_ = properties(host.physical_device).limits.timestampPeriod * 1e-6;
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = mark_count};
    queries_ = create<OwnedQueryPool>(device_, vkCreateQueryPool, info, "create a query pool");
}

void PassTimer::reset(VkCommandBuffer commands) {
    marks_made_ = 0;
    if (queries_) vkCmdResetQueryPool(commands, queries_.get(), 0, mark_count);
}

void PassTimer::mark(VkCommandBuffer commands, Mark mark) {
    const auto index = static_cast<std::uint32_t>(mark);
    if (!queries_ || (marks_made_ >> index & 1) != 0) return;
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(), index);
    marks_made_ |= 1U << index;
}

PassTimes PassTimer::read() const {
    const auto until = [&](Mark end) {
        const std::uint32_t first = static_cast<std::uint32_t>(end) - 1;
        std::array<std::uint64_t, 2> ticks{};
        if ((marks_made_ >> first & 3) != 3 ||
            vkGetQueryPoolResults(device_, queries_.get(), first, 2, sizeof ticks, ticks.data(),
                                  sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
            return 0.0;
        return static_cast<double>((ticks[1] - ticks[0]) & tick_mask_) * ms_per_tick_;
    };
    return {until(Mark::uploaded), until(Mark::selected), until(Mark::depth_drawn), until(Mark::shaded),
            until(Mark::composited)};
}

}  // namespace talus::vulkan
