#include "render/frame.hpp"

#include <algorithm>
#include <utility>

namespace talus::render {
namespace {

constexpr auto all_passes = [] {
    std::array<Pass, own_passes.size() + hosted_passes.size()> passes{};
    std::ranges::copy(hosted_passes, std::ranges::copy(own_passes, passes.begin()).out);
    return passes;
}();
static_assert(all_passes.size() <= gpu::CommandList::max_timers);

/// Passes that add to one time share the timer of the first of them.
int timer_of(const Pass& pass) {
    return static_cast<int>(std::ranges::find(all_passes, pass.time, &Pass::time) - all_passes.begin());
}

}  // namespace

void record_frame(FrameContext& frame) {
    for (const Pass& pass : all_passes) {
        const bool enters_hosts_pass = &pass == &all_passes[own_passes.size()];
        if (enters_hosts_pass) frame.commands.enter_hosts_pass();
        const bool has_timer = frame.view.times_passes || pass.time == &PassTimes::composite_ms;
        frame.commands.begin_group(pass.name, has_timer ? timer_of(pass) : 0);
        if (enters_hosts_pass) frame.commands.set_viewport({frame.size_px});
        pass.record(frame);
    }
}

PassTimes pass_times(const gpu::CommandList& commands, bool shaded_in_compute) {
    const std::array times_ms = commands.times_ms();
    PassTimes times;
    for (const Pass& pass : all_passes) times.*pass.time = times_ms[timer_of(pass)];
    if (!shaded_in_compute) times.shade_ms += std::exchange(times.composite_ms, 0);
    return times;
}

}  // namespace talus::render
