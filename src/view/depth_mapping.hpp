#pragma once

#include <cmath>

#include "core/failure.hpp"
#include "talus/camera.hpp"

namespace talus {

inline void check_depth_range(const DepthRange& range, double near_m) {
    if (!std::isgreater(range.far_m, near_m))
        fail("a far plane at {} m is not beyond the near one; give more than {} m, or infinity", range.far_m,
             near_m);
}

/// Any range's depth is `slope` times the default range's, plus `offset`.
struct DepthMapping {
    DepthMapping(const DepthRange& range, double near_m) {
        const double overshoot = near_m / (range.far_m - near_m);
        slope = range.reversed ? 1 + overshoot : -1 - overshoot;
        offset = range.reversed ? 0 - overshoot : 1 + overshoot;
    }

    double slope;
    double offset;
};

}  // namespace talus
