#pragma once

#include "formats/placement.hpp"
#include "formats/raster.hpp"
#include "talus/import.hpp"

namespace talus {

/// Nothing for a name that is empty or not known.
std::optional<double> metres_per_unit(const char* unit);

/// Metres = offset_m + step_m * a sample's value, or its code.
struct HeightScale {
    double offset_m = 0;
    double step_m = 1;
};

/// From a raster's sample values to codes. Integers keep their values; the rest are rounded to fine codes.
class HeightCoding {
public:
    HeightCoding(const Raster& raster, const ImportSettings& settings);

    bool is_exact() const { return is_exact_; }
    HeightScale code_scale() const { return is_exact_ ? scale_ : HeightScale{0, fine_step_m}; }
    double codes_per_value() const;

    /// NaN and the no-data value become voids.
    void encode(std::span<const double> values, std::span<std::int32_t> codes) const;

private:
    HeightScale scale_;
    double no_data_;
    bool is_exact_;
};

/// The values that stand for the two ends of a height range.
std::pair<double, double> value_range(const Raster& raster);

void note_assumed_units(const Raster& raster, const Placement& placement, const ImportSettings& settings,
                        std::vector<std::string>& notes);

}  // namespace talus
