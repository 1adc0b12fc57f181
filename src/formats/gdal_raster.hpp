#pragma once

#include "formats/colours.hpp"
#include "formats/local_dataset.hpp"
#include "formats/raster.hpp"
#include "formats/source_files.hpp"

namespace talus {

/// A heightmap that GDAL has open.
class GdalRaster : public Raster {
public:
    /// Refuses what is no grid of heights.
    GdalRaster(const SourceFile& file, std::optional<ColourEncoding> encoding);
    /// For a dataset that was made in memory to read `file`.
    GdalRaster(SourceFile file, LocalDataset opened, std::optional<ColourEncoding> encoding = {});

    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) override;
    void drop_cached_blocks() override;
    std::unique_ptr<Raster> copy_for_thread() const override;

private:
    GDALRasterBandH band(int number = 1) const { return GDALGetRasterBand(dataset_.get(), number); }
    /// By the short name of GDAL's driver.
    bool has_format(const char* driver) const;
    void describe_samples();
    void describe_place();
    void read_prj_beside_gzip();
    void find_mask();

    SourceFile file_;
    std::optional<ColourEncoding> encoding_;
    GdalDataset dataset_;
    std::optional<Colours> colours_;
    GDALRasterBandH mask_ = nullptr;
    // GDAL gives other values than such files hold.
    bool has_signed_bytes_ = false;
    bool has_swapped_bytes_ = false;
    std::vector<double> scratch_;
};

}  // namespace talus
