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

    bool is_signed() const;

    /// Fills `values` with whole rows. Samples that a GeoTIFF's mask or alpha band hides become NaN.
    void read_rows(int first_row, std::span<double> values) const;

    /// Fails if GDAL has skipped a damaged part of the file, which it does with no more than a message.
    void check_intact() const;

private:
    /// Takes GDAL's messages, and keeps the first that tells of damage.
    struct Listener {
        Listener();
        Listener(const Listener&) = delete;
        Listener& operator=(const Listener&) = delete;
        ~Listener();

        mutable std::string damage;
    };
    struct Close {
        void operator()(GDALDatasetH dataset) const { GDALClose(dataset); }
    };

    [[noreturn]] void fail_damaged(std::string message) const;
    void read_band(GDALRasterBandH source, int first_row, std::span<double> values) const;

    Listener listener_;
    std::string name_;
    std::unique_ptr<void, Close> dataset_;
    GDALRasterBandH mask_ = nullptr;
    bool has_signed_bytes_ = false;
    bool has_swapped_bytes_ = false;
};

}  // namespace talus
