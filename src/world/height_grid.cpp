#include "talus/height_grid.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"

namespace talus {

Result<> validate(const GridShape& shape) {
    return guarded([&] {
        if (std::min(shape.width, shape.height) < 2)
            fail("a map of {}x{} samples has no surface; it needs at least 2x2", shape.width, shape.height);
        if (std::max(shape.width, shape.height) > max_side_samples ||
            shape.sample_count() > max_built_samples)
            fail(
                "a map of {}x{} samples is beyond the limits of {} a side and {} in all; crop or resample it",
                shape.width, shape.height, max_side_samples, max_built_samples);
        for (const double spacing_m : {shape.spacing_m.x, shape.spacing_m.y})
            if (std::clamp(spacing_m, min_spacing_m, max_spacing_m) != spacing_m)
                fail("a spacing of {:g} m is out of range; give one from {} to {} m", spacing_m,
                     min_spacing_m, max_spacing_m);
    });
}

std::int32_t fine_code(double height_m) {
    if (std::isnan(height_m)) return HeightGrid::void_code;
    const double code = std::clamp(height_m, -2 * max_height_m, 2 * max_height_m) / fine_step_m;
    return static_cast<std::int32_t>(code + std::copysign(0.5, code));
}

}  // namespace talus
