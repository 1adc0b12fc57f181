#include "commands/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "errors.hpp"

namespace talus::tool {
namespace {

using Clock = std::chrono::steady_clock;

/// Long enough for a GPU's clocks to rise.
constexpr std::chrono::milliseconds warm_up(300);

}  // namespace

std::vector<TimedFrame> time_frames(BasicOffscreen& offscreen, std::span<const Camera> cameras,
                                    const Look& look, std::span<const double> times_s) {
    take(offscreen.measure(cameras[0], look));
    for (const auto end = Clock::now() + warm_up; Clock::now() < end;)
        take(offscreen.measure(cameras[0], look));
    std::vector<TimedFrame> frames;
    frames.reserve(cameras.size());
    for (const Camera& camera : cameras) {
        if (!times_s.empty()) offscreen.set_time(times_s[frames.size()]);
        const auto start = Clock::now();
        const FrameStatistics statistics = take(offscreen.measure(camera, look));
        frames.push_back(
            {statistics, std::chrono::duration<double, std::milli>(Clock::now() - start).count()});
    }
    return frames;
}

Spread spread_of(const char* name, const std::vector<TimedFrame>& frames,
                 const std::function<double(const TimedFrame&)>& value) {
    std::vector<double> values(frames.size());
    std::ranges::transform(frames, values.begin(), value);
    std::ranges::sort(values);
    const auto percentile = [&](double share) {
        return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
    };
    return {name, percentile(0.5), percentile(0.99)};
}

}  // namespace talus::tool
