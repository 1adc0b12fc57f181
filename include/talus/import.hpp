#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "talus/height_source.hpp"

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

/// A heightmap that is open for reading, north up and in ground metres.
class ImportSource : public HeightSource {
public:
    /// What was assumed or changed on the way, for the user to read. Complete once every row has been read.
    virtual std::vector<std::string> notes() const = 0;
};

/// Opens a one-band GeoTIFF, a grey PNG or a VRT through GDAL. Several files make a mosaic: they must share
/// their coordinate system, sample lattice, type and scale. Gaps are voids, and where files overlap the later
/// one wins. The source keeps `progress`, for the passes of its own that some files need.
[[nodiscard]] Result<std::unique_ptr<ImportSource>> open_heightmap(
    const std::vector<std::filesystem::path>& paths, const ImportSettings& settings = {},
    const ProgressCallback& progress = {});

struct Imported {
    HeightGrid grid;
    /// What was assumed or changed on the way, for the user to read.
    std::vector<std::string> notes;
};

/// Opens one heightmap and reads all of it.
[[nodiscard]] Result<Imported> import_heightmap(const std::filesystem::path& path,
                                                const ImportSettings& settings = {});

}  // namespace talus
