#include "formats/raster.hpp"

#include <array>
#include <bit>
#include <limits>
#include <mutex>
#include <vector>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "formats/gdal_messages.hpp"
#include "formats/interlaced_png.hpp"
#include "formats/vrt.hpp"

namespace talus {

void CloseDataset::operator()(GDALDatasetH dataset) const {
    const GdalMessages quiet;
    GDALClose(dataset);
}

Raster::Raster(const std::filesystem::path& path) : name_(path.string()) {
    const InputFile readable(path);
    const GdalMessages messages;
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
    constexpr std::array<const char*, 4> drivers{"GTiff", "PNG", "VRT", nullptr};
    // An absolute path, so that GDAL cannot take a name such as "GTIFF_DIR:1:x" for an instruction.
    const std::string absolute = std::filesystem::absolute(path).string();
    if (GDALIdentifyDriverEx(absolute.c_str(), GDAL_OF_RASTER, &drivers[2], nullptr)) check_vrt_sources(path);
    dataset_.reset(
        GDALOpenEx(absolute.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, drivers.data(), nullptr, nullptr));
    if (!dataset_ && CPLGetLastErrorType() >= CE_Warning) fail_damaged(name_);
    if (!dataset_)
        fail(
            "'{}' is no GeoTIFF, PNG or VRT, or its start is corrupt; convert it with gdal_translate, or, if "
            "it "
            "is a Talus world, rename it to end in .talus",
            name_);
    messages.check_intact(name_);
    inspect();
    has_swapped_bytes_ = gdal_swaps_samples_of(path);
    messages.check_intact(name_);
}

Raster::Raster(std::string name, GdalDataset dataset) : name_(std::move(name)), dataset_(std::move(dataset)) {
    inspect();
}

void Raster::inspect() {
    const int bands = GDALGetRasterCount(dataset());
    const bool grey_with_alpha =
        bands == 2 && GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset(), 2)) == GCI_AlphaBand;
    if ((bands != 1 && !grey_with_alpha) || GDALGetRasterColorTable(band()))
        fail("'{}' is a colour picture or has several bands; save the heights as one grey channel", name_);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(band())) != 0)
        fail("'{}' holds complex numbers; save the heights as integers or floats", name_);

    // A painted picture's alpha does not say that its grey is wrong, so that is no mask.
    if (!has_format("PNG")) {
        if (grey_with_alpha) {
            mask_ = GDALGetRasterBand(dataset(), 2);
        } else if (GDALGetMaskFlags(band()) == GMF_PER_DATASET) {
            mask_ = GDALGetMaskBand(band());
        }
    }
    // Before 3.7, GDAL has no type for these and reads them as unsigned.
    const char* pixel_type = GDALGetMetadataItem(band(), "PIXELTYPE", "IMAGE_STRUCTURE");
    has_signed_bytes_ = pixel_type != nullptr && EQUAL(pixel_type, "SIGNEDBYTE");

    int declared = 0;
    if (const double value = GDALGetRasterNoDataValue(band(), &declared); declared != 0) no_data_ = value;
    if (has_format("VRT")) read_gaps_as_nan(dataset());
}

bool Raster::has_format(const char* driver) const {
    return EQUAL(GDALGetDriverShortName(GDALGetDatasetDriver(dataset())), driver);
}

bool Raster::is_signed() const {
    return has_signed_bytes_ || GDALDataTypeIsSigned(GDALGetRasterDataType(band())) != 0;
}

void Raster::read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) const {
    const GdalMessages messages;
    const auto read_band = [&](GDALRasterBandH source, void* buffer) {
        if (GDALRasterIO(source, GF_Read, first.x, first.y, size.x, size.y, buffer, size.x, size.y,
                         GDT_Float64, 0, 0) != CE_None)
            fail_damaged(name_);
    };
    read_band(band(), values.data());
    if (has_signed_bytes_)
        for (double& value : values) value -= value >= 128 ? 256 : 0;
    if (has_swapped_bytes_)
        for (double& value : values) value = std::rotl(static_cast<std::uint16_t>(value), 8);
    if (mask_) {
        std::vector<double> shown(values.size());
        read_band(mask_, shown.data());
        for (std::size_t i = 0; i < values.size(); ++i)
            if (shown[i] == 0) values[i] = std::numeric_limits<double>::quiet_NaN();
    }
    messages.check_intact(name_);
}

void Raster::drop_cached_blocks() const {
    const GdalMessages quiet;
    // Band by band: flushing the dataset would make GDAL decode an interlaced PNG again.
    for (int number = 1; number <= GDALGetRasterCount(dataset()); ++number)
        GDALFlushRasterCache(GDALGetRasterBand(dataset(), number));
    if (mask_) GDALFlushRasterCache(mask_);
}

}  // namespace talus
