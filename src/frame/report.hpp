#pragma once

#include "frame/technique.hpp"
#include "lod/chunk_selection.hpp"

namespace talus {

/// What the CPU knows of a frame of one view.
struct FrameReport {
    /// With what the device has counted and timed. `counters` holds `shader::counter_count` words for the
    /// ground, and then as many for the water and for the models, if there are any.
    FrameStatistics finished(const shader::uint* counters, const PassTimes& passes) const;

    FrameStatistics statistics;  ///< The CPU's part of them.
    GroundMesh mesh{};
    ChosenChunks chunks;
    /// The error for each metre of distance, if there are rims. They reach further than a relaxed error
    /// allows.
    double rim_error_per_m = 0;
    std::uint64_t pool_clock = 0;  ///< When the pools last held all of its tiles for certain.
    bool has_water = false;
    bool has_models = false;
    double water_error_px = 0;  ///< Before any budget.
};

}  // namespace talus
