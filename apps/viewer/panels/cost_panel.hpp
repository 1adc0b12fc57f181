#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "talus/rendering.hpp"
#include "talus/vulkan/devices.hpp"

namespace talus::viewer {

/// The panel on the right: what the last frames cost.
class CostPanel {
public:
    using Clock = std::chrono::steady_clock;

    /// A software device has no time to spare for a picture that is there already.
    explicit CostPanel(const vulkan::DeviceInfo& device)
        : device_name_(device.name), keeps_drawing_(device.kind != "software") {}

    /// The same frame may be given again.
    void add(const FrameStatistics& statistics);
    /// It leaves `spared_height` free below it.
    void draw(std::size_t cached_bytes, bool is_frozen, float spared_height);

    /// Whether the user wants a still view timed over and over.
    bool keeps_drawing() const { return keeps_drawing_; }

private:
    std::string device_name_;
    bool keeps_drawing_;
    std::deque<FrameStatistics> history_;
    std::deque<Clock::time_point> arrivals_;  // Of the same frames.
};

}  // namespace talus::viewer
