#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include <gdal.h>

#include "support/terrains.hpp"
#include "talus/import.hpp"

namespace talus::test {

/// A heightmap for a test to write: by default, a GeoTIFF of whole metres in UTM with 30 m cells.
struct SourceMap {
    glm::ivec2 size{7, 5};
    GDALDataType type = GDT_Int16;
    HeightFunction value = [](int x, int z) { return 100.0 + x + 10 * z; };
    int epsg = 32611;       ///< 0 for no coordinate system.
    int vertical_epsg = 0;  ///< Makes the system a compound one.
    /// As GDAL has it: the first corner's x, x per column, x per row, and then the same for y.
    std::optional<std::array<double, 6>> transform = {{400'000, 30, 0, 3'800'000, 0, -30}};
    int band_count = 1;
    std::vector<HeightFunction> further_values;  ///< For the second band and those after it.
    std::vector<const char*> options;            ///< For the GDAL driver.
    std::function<void(GDALRasterBandH)> adjust_band;
};

SourceMap grey_picture(GDALDataType type, HeightFunction value);

/// Writes a PNG if the name ends so, and otherwise a GeoTIFF.
void write_map(const std::filesystem::path& path, SourceMap map);

/// Writes with any of GDAL's drivers.
void write_map(const std::filesystem::path& path, SourceMap map, const char* driver);

/// As gdalbuildvrt does, with these of its options. Returns `path`.
std::filesystem::path build_vrt(const std::filesystem::path& path,
                                const std::vector<std::filesystem::path>& members,
                                const std::string& options = "");

/// As gdal_translate and gdalwarp do.
void translate_map(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::string& options);
void warp_map(const std::filesystem::path& from, const std::filesystem::path& to, const std::string& options);

/// Samples with no header, row by row. `T` is the type of one.
template <class T>
std::string raw_bytes(glm::ivec2 size, const HeightFunction& value, ByteOrder order = ByteOrder::little) {
    std::string bytes;
    for (int i = 0; i < size.x * size.y; ++i) {
        auto sample =
            std::bit_cast<std::array<char, sizeof(T)>>(static_cast<T>(value(i % size.x, i / size.x)));
        if ((order == ByteOrder::big) != (std::endian::native == std::endian::big))
            std::ranges::reverse(sample);
        bytes.append(sample.data(), sample.size());
    }
    return bytes;
}

/// Writes through one of GDAL's file systems, such as /vsizip/ or /vsigzip/.
void write_packed(const std::string& gdal_path, const std::string& bytes);

/// Opens several files as one map, and reads all of it.
Result<Imported> import_all(const std::vector<std::filesystem::path>& paths,
                            const ImportSettings& settings = {});

/// NaN stands for a void.
double height_m_at(const HeightGrid& grid, int x, int z);
void expect_heights(const Imported& imported, const HeightFunction& expected_m, double tolerance_m = 0);

/// Every band of a file, with the bands of each pixel together.
std::vector<std::uint8_t> read_pixels(const std::filesystem::path& path);

}  // namespace talus::test
