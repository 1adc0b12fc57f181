#pragma once

#include <vector>

#include "core/jobs.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/raster.hpp"

namespace talus {

/// Reads a raster's rows as codes, north up, in a way that suits how they are stored. Of GDAL's cache it uses
/// one strip: a whole number of the file's rows of blocks.
class RasterRows {
public:
    /// The raster must outlive this.
    RasterRows(Jobs jobs, Raster& raster, const Placement& placement, const HeightCoding& coding);

    void read(int first_row, std::span<std::int32_t> codes);

    /// The raster's, with those that other threads have met.
    std::vector<std::string> warnings() const;

private:
    /// One thread's way into the file.
    struct Lane {
        Raster* raster;
        int cached_strip = -1;
        std::vector<double> values;
    };

    /// Windows are in the file's columns and rows.
    SampleRect share_of(int lane, SampleRect whole) const;
    void enter_strip(Lane& lane, int strip) const;
    void read_window(Lane& lane, SampleRect window, int first_row, std::span<std::int32_t> codes) const;

    HeightCoding coding_;
    glm::ivec2 size_;
    glm::ivec2 block_;
    bool starts_in_south_;
    bool starts_in_east_;
    bool fights_the_file_;  // It can only be decoded forwards, and is read backwards.
    int strip_rows_;
    std::vector<std::unique_ptr<Raster>> copies_;
    std::vector<Lane> lanes_;
    Jobs jobs_;
};

}  // namespace talus
