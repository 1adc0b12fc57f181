#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include <gdal.h>

#include "support/terrains.hpp"

namespace talus::test {

/// A heightmap for a test to write: by default, a GeoTIFF of whole metres in UTM with 30 m cells.
struct SourceMap {
    glm::ivec2 size{7, 5};
    GDALDataType type = GDT_Int16;
    HeightFunction value = [](int x, int z) { return 100.0 + x + 10 * z; };
    int epsg = 32611;  ///< 0 for no coordinate system.
    /// As GDAL has it: the first corner's x, x per column, x per row, and then the same for y.
    std::optional<std::array<double, 6>> transform = {{400'000, 30, 0, 3'800'000, 0, -30}};
    int band_count = 1;
    std::vector<const char*> options;  ///< For the GDAL driver.
    std::function<void(GDALRasterBandH)> adjust_band;
};

SourceMap grey_picture(GDALDataType type, HeightFunction value);

/// Writes a PNG if the name ends so, and otherwise a GeoTIFF.
void write_map(const std::filesystem::path& path, SourceMap map);

/// Every band of a file, with the bands of each pixel together.
std::vector<std::uint8_t> read_pixels(const std::filesystem::path& path);

}  // namespace talus::test
