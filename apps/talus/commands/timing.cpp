#include "commands/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "errors.hpp"

namespace talus::tool {
namespace {

using Clock = std::chrono::steady_clock;

/// Long enough for a GPU's clocks to rise.
constexpr std::chrono::milliseconds warm_up(300);

}  // namespace

std::vector<TimedFrame> time_frames(BasicOffscreen& offscreen, std::span<const Shot> shots) {
    const Shot& first = shots[0];
    take(offscreen.measure(first.camera, first.look));
    for (const auto end = Clock::now() + warm_up; Clock::now() < end;)
        take(offscreen.measure(first.camera, first.look));
    std::vector<TimedFrame> frames;
    frames.reserve(shots.size());
    for (const auto& [camera, look, time_s] : shots) {
        offscreen.set_time(time_s);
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
    return {name, percentile(0.5), percentile(0.99),
            std::reduce(values.begin(), values.end()) / static_cast<double>(values.size())};
}

}  // namespace talus::tool
