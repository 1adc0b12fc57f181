#pragma once

#include <functional>
#include <span>
#include <vector>

#include "reports/reports.hpp"

namespace talus::tool {

struct TimedFrame : FrameStatistics {
    double wall_ms = 0;

    /// All of the GPU's time.
    double frame_ms() const { return gpu_ms + passes.composite_ms; }
};

struct Shot {
    Camera camera;
    Look look;
    double time_s = 0;
};

/// Warms up on the first, and then draws a frame for each, waiting for it.
std::vector<TimedFrame> time_frames(BasicOffscreen& offscreen, std::span<const Shot> shots);

Spread spread_of(const char* name, const std::vector<TimedFrame>& frames,
                 const std::function<double(const TimedFrame&)>& value);

}  // namespace talus::tool
