#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include <gdal.h>

namespace talus {

/// A heightmap that GDAL has open. While it lives, GDAL prints nothing on this thread.
class Raster {
public:
    /// Refuses what is no grey picture or grid of heights.
    explicit Raster(const std::filesystem::path& path);

    const std::string& name() const { return name_; }
    GDALDatasetH dataset() const { return dataset_.get(); }
    GDALRasterBandH band() const { return GDALGetRasterBand(dataset(), 1); }
    int width() const { return GDALGetRasterXSize(dataset()); }
    int height() const { return GDALGetRasterYSize(dataset()); }

    /// Fills `values` with whole rows.
    void read_rows(int first_row, std::span<double> values) const;

private:
    struct Silence {
        Silence();
        Silence(const Silence&) = delete;
        Silence& operator=(const Silence&) = delete;
        ~Silence();
    };
    struct Close {
        void operator()(GDALDatasetH dataset) const { GDALClose(dataset); }
    };

    Silence silence_;
    std::string name_;
    std::unique_ptr<void, Close> dataset_;
};

}  // namespace talus
