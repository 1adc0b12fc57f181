#pragma once

#include "frame/timestamps.hpp"
#include "talus/vulkan/devices.hpp"
#include "vulkan/handles.hpp"

namespace talus::vulkan {

/// Timestamps between the passes of one frame. It does nothing on a queue that has none.
class PassTimer {
public:
    explicit PassTimer(const HostDevice& host);

    /// Outside any pass, before the frame's first timestamp.
    void reset(VkCommandBuffer commands);
    /// A timestamp that was already made in this frame is left as it is.
    void write(VkCommandBuffer commands, Timestamp timestamp);
    /// Once the frame has finished.
    PassTimes read(bool shaded_in_compute) const;

private:
    VkDevice device_;
    OwnedQueryPool queries_;
    Timestamps timestamps_;
};

}  // namespace talus::vulkan
