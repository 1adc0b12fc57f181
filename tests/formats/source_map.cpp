#include "formats/source_map.hpp"

#include <memory>
#include <stdexcept>

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal_utils.h>
#include <gmock/gmock.h>
#include <ogr_srs_api.h>

namespace talus::test {
namespace {

using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error(std::string("GDAL failed: ") + CPLGetLastErrorMsg());
}

Dataset owned(GDALDatasetH dataset) {
    require(dataset != nullptr);
    return {dataset, GDALClose};
}

CPLStringList words_of(const std::string& text) {
    return CPLStringList(CSLTokenizeString(text.c_str()));
}

}  // namespace

SourceMap grey_picture(GDALDataType type, HeightFunction value) {
    return {.type = type, .value = std::move(value), .epsg = 0, .transform = std::nullopt};
}

void write_map(const std::filesystem::path& path, SourceMap map) {
    write_map(path, std::move(map), path.extension() == ".png" ? "PNG" : "GTiff");
}

void write_map(const std::filesystem::path& path, SourceMap map, const char* driver) {
    GDALAllRegister();
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
    const Dataset source(
        GDALCreate(GDALGetDriverByName("MEM"), "", map.size.x, map.size.y, map.band_count, map.type, nullptr),
        GDALClose);
    if (map.transform) GDALSetGeoTransform(source.get(), map.transform->data());
    if (map.epsg != 0) {
        OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
        std::string name = "EPSG:" + std::to_string(map.epsg);
        if (map.vertical_epsg != 0) name += "+" + std::to_string(map.vertical_epsg);
        require(OSRSetFromUserInput(reference, name.c_str()) == OGRERR_NONE);
        GDALSetSpatialRef(source.get(), reference);
        OSRRelease(reference);
    }
    map.further_values.insert(map.further_values.begin(), map.value);
    for (int number = 0; const HeightFunction& value : map.further_values) {
        std::vector<double> values;
        for (int z = 0; z < map.size.y; ++z)
            for (int x = 0; x < map.size.x; ++x) values.push_back(value(x, z));
        require(GDALRasterIO(GDALGetRasterBand(source.get(), ++number), GF_Write, 0, 0, map.size.x,
                             map.size.y, values.data(), map.size.x, map.size.y, GDT_Float64, 0,
                             0) == CE_None);
    }
    if (map.adjust_band) map.adjust_band(GDALGetRasterBand(source.get(), 1));

    map.options.push_back(nullptr);
    const Dataset copy(GDALCreateCopy(GDALGetDriverByName(driver), path.c_str(), source.get(), TRUE,
                                      map.options.data(), nullptr, nullptr),
                       GDALClose);
    require(copy != nullptr);
}

std::filesystem::path build_vrt(const std::filesystem::path& path,
                                const std::vector<std::filesystem::path>& members,
                                const std::string& options) {
    GDALAllRegister();
    CPLStringList names;
    for (const std::filesystem::path& member : members) names.AddString(member.c_str());
    const std::shared_ptr<GDALBuildVRTOptions> parsed(
        GDALBuildVRTOptionsNew(words_of(options).List(), nullptr), GDALBuildVRTOptionsFree);
    owned(GDALBuildVRT(path.c_str(), names.size(), nullptr, names.List(), parsed.get(), nullptr));
    return path;
}

void translate_map(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::string& options) {
    const std::shared_ptr<GDALTranslateOptions> parsed(
        GDALTranslateOptionsNew(words_of(options).List(), nullptr), GDALTranslateOptionsFree);
    const Dataset source = owned(GDALOpen(from.c_str(), GA_ReadOnly));
    owned(GDALTranslate(to.c_str(), source.get(), parsed.get(), nullptr));
}

void warp_map(const std::filesystem::path& from, const std::filesystem::path& to,
              const std::string& options) {
    GDALDatasetH handle = GDALOpen(from.c_str(), GA_ReadOnly);
    const Dataset source = owned(handle);
    const std::shared_ptr<GDALWarpAppOptions> parsed(GDALWarpAppOptionsNew(words_of(options).List(), nullptr),
                                                     GDALWarpAppOptionsFree);
    owned(GDALWarp(to.c_str(), nullptr, 1, &handle, parsed.get(), nullptr));
}

void write_packed(const std::string& gdal_path, const std::string& bytes) {
    VSILFILE* file = VSIFOpenL(gdal_path.c_str(), "wb");
    require(file != nullptr);
    const std::size_t written = VSIFWriteL(bytes.data(), 1, bytes.size(), file);
    require(VSIFCloseL(file) == 0 && written == bytes.size());
}

Result<Imported> import_all(const std::vector<std::filesystem::path>& paths, const ImportSettings& settings) {
    return open_heightmap(paths, settings).and_then([](const auto& source) {
        return read_grid(*source).map(
            [&](HeightGrid&& grid) { return Imported{std::move(grid), source->notes()}; });
    });
}

double height_m_at(const HeightGrid& grid, int x, int z) {
    const std::int32_t code = grid.codes.at(static_cast<std::size_t>(z) * grid.shape.width + x);
    return code == HeightGrid::void_code ? NAN : grid.offset_m + grid.step_m * code;
}

void expect_heights(const Imported& imported, const HeightFunction& expected_m, double tolerance_m) {
    const HeightGrid& grid = imported.grid;
    ASSERT_FALSE(grid.codes.empty());
    for (int z = 0; z < grid.shape.height; ++z)
        for (int x = 0; x < grid.shape.width; ++x)
            ASSERT_THAT(height_m_at(grid, x, z),
                        testing::NanSensitiveDoubleNear(expected_m(x, z), tolerance_m))
                << "column " << x << ", row " << z;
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
