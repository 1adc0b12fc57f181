#pragma once

#include "lod/chunk_selection.hpp"
#include "render/technique.hpp"
#include "shared/work_lists.hlsli"

namespace talus::render {

/// The counters that are read back follow each other in this order.
enum class CounterBlock : std::uint8_t { ground, water, models };
inline constexpr std::size_t counter_block_bytes = sizeof(shader::uint) * shader::counter_count;
inline constexpr std::size_t reported_counter_bytes = 3 * counter_block_bytes;

/// What the CPU knows of a frame of one view.
struct FrameReport {
    /// With what the device has counted and timed.
    FrameStatistics finished(const shader::uint* counters, const PassTimes& passes) const;

    FrameStatistics statistics;  ///< The CPU's part of them.
    GroundMesh mesh{};
    ChosenChunks chunks;
    /// The error for each metre of distance, if there are rims. They reach further than a relaxed error
    /// allows.
    double rim_error_per_m = 0;
    bool has_water = false;
    bool has_models = false;
    double water_error_px = 0;  ///< Before any budget.
    /// If it reads heights in the host's pass: when the pools last held all of its tiles for certain.
    std::optional<std::uint64_t> pool_clock;
    bool shades_in_compute = false;
    bool times_passes = true;
};

}  // namespace talus::render
