#pragma once

#include <span>

#include "lineup.hpp"

namespace talus::compare {

/// What a frame costs.
struct Cost {
    std::uint64_t triangles = 0;
    double wall_ms = 0;
    double cpu_ms = 0;  ///< On all the process's threads, a software driver's included.
    std::optional<double> gpu_ms;
};

/// Warms every entrant up, and then lets each draw one frame a round, so that changes in the machine's load
/// fall on all alike. Returns their medians, in their order.
std::vector<Cost> time_view(std::span<const Entrant> entrants, const Camera& camera, int rounds);

}  // namespace talus::compare
