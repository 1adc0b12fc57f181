#include "vulkan/pass_timer.hpp"

#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {

PassTimer::PassTimer(const HostDevice& host) : device_(host.device) {
    const std::uint32_t bits = queue_families(host.physical_device).at(host.queue_family).timestampValidBits;
    if (bits == 0) return;
    timestamps_ = {properties(host.physical_device).limits.timestampPeriod * 1e-6, bits};
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = timestamp_count};
    queries_ = create<OwnedQueryPool>(host, vkCreateQueryPool, info, "create a query pool");
}

void PassTimer::reset(VkCommandBuffer commands) {
    timestamps_.clear();
    if (queries_) vkCmdResetQueryPool(commands, queries_.get(), 0, timestamp_count);
}

void PassTimer::write(VkCommandBuffer commands, Timestamp timestamp) {
    if (queries_ && timestamps_.make(timestamp))
        vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(),
                             static_cast<std::uint32_t>(timestamp));
}

PassTimes PassTimer::read(bool shaded_in_compute) const {
    // A timestamp that was not made leaves its query unavailable, which is no failure here.
    Timestamps::Ticks ticks{};
    if (!queries_ || vkGetQueryPoolResults(device_, queries_.get(), 0, timestamp_count, sizeof ticks,
                                           ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT) < 0)
        return {};
    return timestamps_.times(ticks, shaded_in_compute);
}

}  // namespace talus::vulkan
