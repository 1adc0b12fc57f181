#include "formats/raster.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/failure.hpp"
#include "base/input_file.hpp"

namespace talus {
namespace {

std::string last_gdal_message() {
    std::string message = CPLGetLastErrorMsg();
    std::ranges::replace(message, '\n', ' ');
    return message;
}

}  // namespace

Raster::Silence::Silence() {
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLErrorReset();
}

Raster::Silence::~Silence() {
    CPLPopErrorHandler();
}

Raster::Raster(const std::filesystem::path& path) : name_(InputFile(path).name()) {
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
    constexpr std::array<const char*, 3> drivers{"GTiff", "PNG", nullptr};
    // An absolute path, so that GDAL cannot take a name such as "GTIFF_DIR:1:x" for an instruction.
    const std::string absolute = std::filesystem::absolute(path).string();
    dataset_.reset(
        GDALOpenEx(absolute.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, drivers.data(), nullptr, nullptr));
    if (!dataset_ && CPLGetLastErrorType() >= CE_Warning)
        fail("'{}' is corrupt or cut short ({}); copy or export it again", name_, last_gdal_message());
    if (!dataset_)
        fail(
            "'{}' is no GeoTIFF, PNG or Talus world, or its start is corrupt; convert it with gdal_translate",
            name_);

    const int bands = GDALGetRasterCount(dataset());
    const bool grey_with_alpha =
        bands == 2 && GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset(), 2)) == GCI_AlphaBand;
    if ((bands != 1 && !grey_with_alpha) || GDALGetRasterColorTable(band()))
        fail("'{}' is a colour picture or has several bands; save the heights as one grey channel", name_);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(band())) != 0)
        fail("'{}' holds complex numbers; save the heights as integers or floats", name_);
}

void Raster::read_rows(int first_row, std::span<double> values) const {
    const int rows = static_cast<int>(values.size() / width());
    if (GDALRasterIO(band(), GF_Read, 0, first_row, width(), rows, values.data(), width(), rows, GDT_Float64,
                     0, 0) != CE_None)
        fail("'{}' is corrupt or cut short ({}); copy or export it again", name_, last_gdal_message());
}

}  // namespace talus
