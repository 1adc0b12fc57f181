#pragma once

#include <gdal.h>

#include "io/raster/import/raster.hpp"
#include "talus/import.hpp"

namespace talus {

/// Turns a picture's colours into sample values: its grey, or the 24-bit number of an encoding.
class Colours {
public:
    /// Nothing for a dataset whose first band holds the values. Otherwise it corrects `facts` to match.
    static std::optional<Colours> of(GDALDatasetH dataset, std::optional<ColourEncoding> encoding,
                                     RasterFacts& facts);

    /// 1 for a palette, or else 3.
    int band_count() const { return palette_.empty() ? 3 : 1; }

    /// From the bands, one after the other. Without an encoding, it fails at the first colour that is no
    /// grey.
    void decode(std::span<const double> bands, std::span<double> values) const;

private:
    double value_of(double red, double green, double blue) const;

    std::string name_;
    bool is_encoded_ = false;
    double grey_tolerance_ = 0;
    std::vector<std::optional<GDALColorEntry>> palette_;  // Empty entries are voids.
};

}  // namespace talus
