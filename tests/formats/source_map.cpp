#include "formats/source_map.hpp"

#include <memory>
#include <stdexcept>

#include <cpl_conv.h>
#include <ogr_srs_api.h>

namespace talus::test {
namespace {

using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error(std::string("GDAL failed: ") + CPLGetLastErrorMsg());
}

}  // namespace

SourceMap grey_picture(GDALDataType type, HeightFunction value) {
    return {.type = type, .value = std::move(value), .epsg = 0, .transform = std::nullopt};
}

void write_map(const std::filesystem::path& path, SourceMap map) {
    GDALAllRegister();
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
    const Dataset source(
        GDALCreate(GDALGetDriverByName("MEM"), "", map.size.x, map.size.y, map.band_count, map.type, nullptr),
        GDALClose);
    if (map.transform) GDALSetGeoTransform(source.get(), map.transform->data());
    if (map.epsg != 0) {
        OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
        require(OSRImportFromEPSG(reference, map.epsg) == OGRERR_NONE);
        GDALSetSpatialRef(source.get(), reference);
        OSRRelease(reference);
    }
    std::vector<double> values;
    for (int z = 0; z < map.size.y; ++z)
        for (int x = 0; x < map.size.x; ++x) values.push_back(map.value(x, z));
    GDALRasterBandH band = GDALGetRasterBand(source.get(), 1);
    require(GDALRasterIO(band, GF_Write, 0, 0, map.size.x, map.size.y, values.data(), map.size.x, map.size.y,
                         GDT_Float64, 0, 0) == CE_None);
    if (map.adjust_band) map.adjust_band(band);

    map.options.push_back(nullptr);
    GDALDriverH driver = GDALGetDriverByName(path.extension() == ".png" ? "PNG" : "GTiff");
    const Dataset copy(
        GDALCreateCopy(driver, path.c_str(), source.get(), TRUE, map.options.data(), nullptr, nullptr),
        GDALClose);
    require(copy != nullptr);
}

std::vector<std::uint8_t> read_pixels(const std::filesystem::path& path) {
    GDALAllRegister();
    const Dataset file(GDALOpen(path.c_str(), GA_ReadOnly), GDALClose);
    require(file != nullptr);
    const int width = GDALGetRasterXSize(file.get());
    const int height = GDALGetRasterYSize(file.get());
    const int bands = GDALGetRasterCount(file.get());
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(width) * height * bands);
    require(GDALDatasetRasterIO(file.get(), GF_Read, 0, 0, width, height, pixels.data(), width, height,
                                GDT_Byte, bands, nullptr, bands, bands * width, 1) == CE_None);
    return pixels;
}

}  // namespace talus::test
