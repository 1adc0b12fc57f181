#pragma once

#include <algorithm>

#include "talus/world_info.hpp"

namespace talus {

/// For the built-in materials. A heightmap says nothing of its climate, so high summits or high valleys get
/// an alpine one.
struct Climate {
    explicit Climate(const WorldInfo& world)
        : dryness(static_cast<float>(
              std::clamp(std::min(2950 - world.max_m, 1800 - world.min_m) / 100, 0.0, 1.0))),
          snow_line_m(static_cast<float>(std::max(2700.0, world.min_m + 0.6 * (world.max_m - world.min_m)) +
                                         1500 * dryness)) {}

    float dryness;      ///< 0 for forest, granite and snow; 1 for scrub and sandstone.
    float snow_line_m;  ///< Raised on higher ground, so that a map is never all white.
};

}  // namespace talus
