#pragma once

#include <algorithm>
#include <cmath>

#include "io/raster/export/area.hpp"
#include "io/raster/export/surface_rows.hpp"

namespace talus::exports {

/// How a file stores values: value = offset + step * stored.
struct SampleCoding {
    int top_code = 0;  ///< 255 or 65,535; 0 for floats.
    double offset = 0;
    double step = 1;
    /// Stored for no-data: NaN, or a code that no other pixel has in all its channels.
    std::optional<float> no_data;
    int least_code = 0;  ///< The codes that values may take.
    int greatest_code = top_code;

    bool is_float() const { return top_code == 0; }
    bool is_scaled() const { return !is_float() || offset != 0 || step != 1; }
    /// The values of the lowest and highest code, or of 0 and 1.
    HeightRange range() const { return {offset, offset + step * std::max(top_code, 1)}; }

    float stored(double value) const {
        if (std::isnan(value)) return no_data.value_or(0);
        const double exact = (value - offset) / step;
        return static_cast<float>(
            is_float() ? exact : std::rint(std::clamp<double>(exact, least_code, greatest_code)));
    }
};

struct ChosenCoding {
    SampleCoding coding;
    VoidCounts voids;  ///< For heights, those of the job's area; otherwise those of the whole map.
};

/// For heights it reads the job's area, to find their range and the coarsest step that they lie on.
ChosenCoding choose_coding(const Job& job, FileKind kind, glm::ivec2 size);

}  // namespace talus::exports
