#pragma once

#include <functional>
#include <span>
#include <vector>

#include "reports/reports.hpp"

namespace talus::tool {

struct TimedFrame : FrameStatistics {
    double wall_ms = 0;
};

/// Warms up on the first camera, and then draws a frame for each, waiting for it. Each has its
/// time, if there are any.
std::vector<TimedFrame> time_frames(BasicOffscreen& offscreen, std::span<const Camera> cameras,
                                    const Look& look, std::span<const double> times_s = {});

Spread spread_of(const char* name, const std::vector<TimedFrame>& frames,
                 const std::function<double(const TimedFrame&)>& value);

}  // namespace talus::tool
