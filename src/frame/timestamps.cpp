#include "frame/timestamps.hpp"

#include <bit>
#include <utility>

namespace talus {

bool Timestamps::make(Timestamp timestamp) {
    const std::uint32_t bit = 1U << static_cast<std::uint32_t>(timestamp);
    return (std::exchange(made_, made_ | bit) & bit) == 0;
}

PassTimes Timestamps::times(const Ticks& ticks, bool shaded_in_compute) const {
    const auto until = [&](Timestamp timestamp) {
        const auto end = static_cast<std::uint32_t>(timestamp);
        if (!has(timestamp)) return 0.0;
        // A pass that did not run made no timestamp.
        const int start = std::bit_width(made_ & ((1U << end) - 1)) - 1;
        return static_cast<double>((ticks[end] - ticks[start]) & tick_mask_) * ms_per_tick_;
    };
    return {.upload_ms = until(Timestamp::uploaded),
            .select_ms = until(Timestamp::selected),
            .occlusion_ms = until(Timestamp::culled),
            .depth_ms = until(Timestamp::depth_drawn),
            .shade_ms = until(shaded_in_compute ? Timestamp::prepared : Timestamp::drawn),
            .composite_ms = shaded_in_compute ? until(Timestamp::drawn) : 0,
            .budget_ms = until(Timestamp::budgeted),
            .light_ms = until(Timestamp::lit),
            .water_ms = until(Timestamp::water_drawn),
            .models_ms = until(Timestamp::models_drawn)};
}

}  // namespace talus
