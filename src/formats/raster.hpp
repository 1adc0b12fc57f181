#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <gdal.h>
#include <glm/vec2.hpp>

namespace talus {

struct CloseDataset {
    void operator()(GDALDatasetH dataset) const;
};
using GdalDataset = std::unique_ptr<void, CloseDataset>;

/// A heightmap that GDAL has open, for one thread at a time. Keep a `GdalMessages` while asking GDAL about
/// it.
class Raster {
public:
    /// Refuses what is no grey picture or grid of heights.
    explicit Raster(const std::filesystem::path& path);
    /// For a VRT that was made in memory.
    Raster(std::string name, GdalDataset dataset);

    const std::string& name() const { return name_; }
    GDALDatasetH dataset() const { return dataset_.get(); }
    GDALRasterBandH band() const { return GDALGetRasterBand(dataset(), 1); }
    int width() const { return GDALGetRasterXSize(dataset()); }
    int height() const { return GDALGetRasterYSize(dataset()); }

    /// By the short name of GDAL's driver.
    bool has_format(const char* driver) const;
    bool is_signed() const;
    /// Whether GDAL gives other values than the file holds, which `read` mends.
    bool needs_mending() const { return has_signed_bytes_ || has_swapped_bytes_; }
    std::optional<double> declared_no_data() const { return no_data_; }

    /// A window, row by row. Samples that a mask or an alpha band hides become NaN, as do a VRT's gaps.
    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) const;
    /// Takes what has been read out of GDAL's cache, which would keep it up to a share of the machine's RAM.
    void drop_cached_blocks() const;

private:
    void inspect();

    std::string name_;
    GdalDataset dataset_;
    GDALRasterBandH mask_ = nullptr;
    std::optional<double> no_data_;
    bool has_signed_bytes_ = false;
    bool has_swapped_bytes_ = false;
};

}  // namespace talus
