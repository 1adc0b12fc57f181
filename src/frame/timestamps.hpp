#pragma once

#include <array>
#include <cstdint>

#include "talus/rendering.hpp"

namespace talus {

/// The timestamps between the passes of a frame.
enum class Timestamp : std::uint8_t {
    start,
    uploaded,
    selected,
    culled,
    budgeted,
    depth_drawn,
    water_drawn,
    models_drawn,
    lit,
    prepared,
    in_hosts_pass,
    drawn
};

inline constexpr std::uint32_t timestamp_count = static_cast<std::uint32_t>(Timestamp::drawn) + 1;

/// Which of them a frame has made, and what their ticks mean.
class Timestamps {
public:
    using Ticks = std::array<std::uint64_t, timestamp_count>;

    Timestamps() = default;
    Timestamps(double ms_per_tick, std::uint32_t valid_bits)
        : ms_per_tick_(ms_per_tick), tick_mask_(~std::uint64_t{0} >> (64 - valid_bits)) {}

    void clear() { made_ = 0; }
    bool has(Timestamp timestamp) const { return (made_ >> static_cast<std::uint32_t>(timestamp) & 1) != 0; }
    /// False if it was made already.
    bool make(Timestamp timestamp);
    PassTimes times(const Ticks& ticks, bool shaded_in_compute) const;

private:
    double ms_per_tick_ = 0;
    std::uint64_t tick_mask_ = 0;
    std::uint32_t made_ = 0;
};

}  // namespace talus
