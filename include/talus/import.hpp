#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "talus/height_grid.hpp"

namespace talus {

struct HeightRange {
    double low_m = 0;
    double high_m = 1;
};

/// Each of these overrides what the file says.
struct ImportSettings {
    std::optional<glm::dvec2> spacing_m;
    std::optional<glm::dvec2> extent_m;  ///< From the first sample to the last; instead of a spacing.
    /// The heights of the lowest and highest code of the sample type; of 0 and 1 for floats.
    std::optional<HeightRange> height_range;
    /// The sample value that marks a void; NaN for none. Without it, a GeoTIFF's customary markers (-9999,
    /// -32768 and the like) are voids too, where they lie far from all its other heights.
    std::optional<double> no_data;
};

struct Imported {
    HeightGrid grid;
    /// What was assumed or changed on the way, for the user to read.
    std::vector<std::string> notes;
};

/// Reads a one-band GeoTIFF or a grey PNG through GDAL, north up and in ground metres.
[[nodiscard]] Result<Imported> import_heightmap(const std::filesystem::path& path,
                                                const ImportSettings& settings = {});

}  // namespace talus
