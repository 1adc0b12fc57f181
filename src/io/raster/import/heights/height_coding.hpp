#pragma once

#include "io/raster/import/place/placement.hpp"
#include "io/raster/import/raster.hpp"
#include "talus/import.hpp"

namespace talus {

/// Nothing for a name that is empty or not known.
std::optional<double> metres_per_unit(const std::string& unit);

/// The sample values that mark voids. One that is absent is NaN, which no sample equals.
struct VoidValues {
    double given;
    double declared;

    bool holds(double value) const { return value == given || value == declared; }
};

VoidValues void_values(const RasterFacts& facts, const ImportSettings& settings);

/// From a raster's sample values to codes. Integers keep their values, negated if they count downwards; the
/// rest are rounded to fine codes.
class HeightCoding {
public:
    HeightCoding(const RasterFacts& facts, const ImportSettings& settings);

    HeightScale code_scale_m() const;
    double codes_per_value() const;

    /// NaN and the no-data values become voids.
    void encode(std::span<const double> values, std::span<std::int32_t> codes) const;

private:
    HeightScale scale_;
    VoidValues no_data_;
    bool is_exact_;
};

void note_assumed_unit(const RasterFacts& facts, const Placement& placement, const ImportSettings& settings,
                       std::vector<std::string>& notes);

}  // namespace talus
