// talus_mountain_tiff SAMPLES OUT.tif: generated mountains, 1 m apart, for bake.sh to bake. They are stored
// as national elevation models are: floats, in deflated tiles with a predictor.
#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include <gdal.h>

#include "core/failure.hpp"
#include "talus/generate.hpp"

namespace talus {
namespace {

constexpr int tile_rows = 512;

void require(bool succeeded) {
    if (!succeeded) fail("GDAL failed: {}", CPLGetLastErrorMsg());
}

void write_mountains(int samples, const char* path) {
    const auto source = value_or_fail(mountain_source({.samples = samples, .spacing_m = 1}));
    GDALAllRegister();
    constexpr auto options =
        std::to_array<const char*>({"TILED=YES", "BLOCKXSIZE=512", "BLOCKYSIZE=512", "COMPRESS=DEFLATE",
                                    "ZLEVEL=1", "PREDICTOR=3", "BIGTIFF=YES", nullptr});
    const std::unique_ptr<void, decltype(&GDALClose)> file(
        GDALCreate(GDALGetDriverByName("GTiff"), path, samples, samples, 1, GDT_Float32, options.data()),
        GDALClose);
    require(file != nullptr);
    std::array<double, 6> transform{400'000, 1, 0, 3'800'000, 0, -1};
    require(GDALSetGeoTransform(file.get(), transform.data()) == CE_None &&
            GDALSetProjection(file.get(), "EPSG:32611") == CE_None);

    GDALRasterBandH band = GDALGetRasterBand(file.get(), 1);
    std::vector<std::int32_t> codes;
    std::vector<float> heights_m;
    for (int row = 0; row < samples; row += tile_rows) {
        const int rows = std::min(tile_rows, samples - row);
        codes.resize(static_cast<std::size_t>(rows) * samples);
        heights_m.resize(codes.size());
        value_or_fail(source->read_rows(row, codes));
        std::ranges::transform(codes, heights_m.begin(),
                               [](std::int32_t code) { return static_cast<float>(code * fine_step_m); });
        require(GDALRasterIO(band, GF_Write, 0, row, samples, rows, heights_m.data(), samples, rows,
                             GDT_Float32, 0, 0) == CE_None &&
                GDALFlushRasterCache(band) == CE_None);
    }
}

}  // namespace
}  // namespace talus

int main(int argument_count, char** arguments) {
    const auto written = talus::guarded([&] {
        if (argument_count != 3) talus::fail("give the samples along a side, and the GeoTIFF to write");
        talus::write_mountains(std::stoi(arguments[1]), arguments[2]);
    });
    if (!written) std::fprintf(stderr, "talus_mountain_tiff: %s\n", written.error().message.c_str());
    return written ? 0 : 1;
}
