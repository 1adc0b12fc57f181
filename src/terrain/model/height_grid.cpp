#include "talus/height_grid.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {

Result<> validate(const GridShape& shape) {
    return guarded([&] {
        if (std::min(shape.width, shape.height) < 2)
            fail("a map of {}x{} samples has no surface; it needs at least 2x2", shape.width, shape.height);
        if (std::max(shape.width, shape.height) > max_side_samples)
            fail("a map of {}x{} samples is beyond the limits of {} a side; crop or resample it", shape.width,
                 shape.height, max_side_samples);
        for (const double spacing_m : {shape.spacing_m.x, shape.spacing_m.y})
            if (std::clamp(spacing_m, min_spacing_m, max_spacing_m) != spacing_m)
                fail("a spacing of {:g} m is out of range; give one from {} to {} m", spacing_m,
                     min_spacing_m, max_spacing_m);
    });
}

Result<> validate_for_memory(const GridShape& shape) {
    return guarded([&] {
        value_or_fail(validate(shape));
        if (shape.sample_count() > max_built_samples)
            fail(
                "a map of {}x{} samples is beyond the limits of {} samples in memory; make a .talus file of "
                "it with 'talus bake', and open that",
                shape.width, shape.height, max_built_samples);
    });
}

Result<HeightGrid> read_grid(HeightSource& source) {
    return guarded([&] {
        const SourceInfo info = source.info();
        value_or_fail(validate_for_memory(info.shape));
        HeightGrid grid{info.shape,        info.offset_m, info.step_m,       {},
                        info.filled_count, info.voids,    info.georeference, info.coverage};
        // Only reserved: a header that promises more than its file holds fails before the memory is touched.
        grid.codes.reserve(info.shape.sample_count());
        for_each_band(rows_of(source), {}, [&](std::span<const std::int32_t> codes) {
            grid.codes.insert(grid.codes.end(), codes.begin(), codes.end());
        });
        return grid;
    });
}

}  // namespace talus
