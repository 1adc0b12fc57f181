#include "formats/raster.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <mutex>
#include <vector>

#include <cpl_vsi.h>

#include "base/failure.hpp"
#include "base/input_file.hpp"

namespace talus {
namespace {

void CPL_STDCALL note_damage(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
    std::string& damage = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
    const auto says = [text = std::string_view(message)](const char* words) {
        return text.find(words) != std::string_view::npos;
    };
    // Many sound files draw other warnings, for private tags or an unusual coordinate system.
    if (damage.empty() && (says("IO error during") || says("tags apparently corrupt") ||
                           (severity >= CE_Failure && says("TIFFReadDirectory"))))
        damage = message;
}

bool is_interlaced_png(const InputFile& file) {
    constexpr int interlace_method_offset = 28;
    return file.read(interlace_method_offset, 1)[0] != std::byte{0};
}

/// GDAL 3.6 gives the samples of an interlaced 16-bit PNG with their bytes swapped. Trying it on a picture
/// whose one sample is 1 stays right whichever release mends that.
bool gdal_swaps_interlaced_samples() {
    static const bool swaps = [] {
        auto png = std::to_array<GByte>(
            {0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48,
             0x44, 0x52, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01, 0x10, 0x00, 0x00, 0x00,
             0x01, 0x1d, 0xe9, 0x77, 0x80, 0x00, 0x00, 0x00, 0x0b, 0x49, 0x44, 0x41, 0x54, 0x78,
             0x9c, 0x63, 0x60, 0x60, 0x04, 0x00, 0x00, 0x04, 0x00, 0x02, 0xbf, 0x7a, 0x3f, 0x4a,
             0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82});
        const char* const name = "/vsimem/talus-interlaced.png";
        VSIFCloseL(VSIFileFromMemBuffer(name, png.data(), png.size(), FALSE));
        GDALDatasetH dataset = GDALOpen(name, GA_ReadOnly);
        double value = 0;
        const bool was_read = dataset && GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, 0, 0, 1, 1,
                                                      &value, 1, 1, GDT_Float64, 0, 0) == CE_None;
        if (dataset) GDALClose(dataset);
        VSIUnlink(name);
        if (!was_read) fail("this GDAL cannot read an interlaced PNG; save the picture without interlacing");
        return value != 1;
    }();
    return swaps;
}

}  // namespace

Raster::Listener::Listener() {
    CPLPushErrorHandlerEx(note_damage, &damage);
    CPLErrorReset();
}

Raster::Listener::~Listener() {
    CPLPopErrorHandler();
}

Raster::Raster(const std::filesystem::path& path) : name_(path.string()) {
    const InputFile file(path);
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
    constexpr std::array<const char*, 3> drivers{"GTiff", "PNG", nullptr};
    // An absolute path, so that GDAL cannot take a name such as "GTIFF_DIR:1:x" for an instruction.
    const std::string absolute = std::filesystem::absolute(path).string();
    dataset_.reset(
        GDALOpenEx(absolute.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, drivers.data(), nullptr, nullptr));
    if (!dataset_ && CPLGetLastErrorType() >= CE_Warning) fail_damaged(CPLGetLastErrorMsg());
    if (!dataset_)
        fail(
            "'{}' is no GeoTIFF or PNG, or its start is corrupt; convert it with gdal_translate, or, if it "
            "is a Talus world, rename it to end in .talus",
            name_);
    check_intact();

    const int bands = GDALGetRasterCount(dataset());
    const bool grey_with_alpha =
        bands == 2 && GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset(), 2)) == GCI_AlphaBand;
    if ((bands != 1 && !grey_with_alpha) || GDALGetRasterColorTable(band()))
        fail("'{}' is a colour picture or has several bands; save the heights as one grey channel", name_);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(band())) != 0)
        fail("'{}' holds complex numbers; save the heights as integers or floats", name_);

    if (EQUAL(GDALGetDriverShortName(GDALGetDatasetDriver(dataset())), "PNG")) {
        // A painted picture's alpha does not say that its grey is wrong, so that is no mask.
        has_swapped_bytes_ = GDALGetRasterDataType(band()) == GDT_UInt16 && is_interlaced_png(file) &&
                             gdal_swaps_interlaced_samples();
    } else if (grey_with_alpha) {
        mask_ = GDALGetRasterBand(dataset(), 2);
    } else if (GDALGetMaskFlags(band()) == GMF_PER_DATASET) {
        mask_ = GDALGetMaskBand(band());
    }
    // Before 3.7, GDAL has no type for these and reads them as unsigned.
    const char* pixel_type = GDALGetMetadataItem(band(), "PIXELTYPE", "IMAGE_STRUCTURE");
    has_signed_bytes_ = pixel_type != nullptr && EQUAL(pixel_type, "SIGNEDBYTE");
}

bool Raster::is_signed() const {
    return has_signed_bytes_ || GDALDataTypeIsSigned(GDALGetRasterDataType(band())) != 0;
}

void Raster::read_rows(int first_row, std::span<double> values) const {
    read_band(band(), first_row, values);
    if (has_signed_bytes_)
        for (double& value : values) value -= value >= 128 ? 256 : 0;
    if (has_swapped_bytes_)
        for (double& value : values) value = std::rotl(static_cast<std::uint16_t>(value), 8);
    if (!mask_) return;
    std::vector<double> shown(values.size());
    read_band(mask_, first_row, shown);
    for (std::size_t i = 0; i < values.size(); ++i)
        if (shown[i] == 0) values[i] = std::numeric_limits<double>::quiet_NaN();
}

void Raster::check_intact() const {
    if (!listener_.damage.empty()) fail_damaged(listener_.damage);
}

void Raster::fail_damaged(std::string message) const {
    std::ranges::replace(message, '\n', ' ');
    fail("'{}' is corrupt or cut short ({}); copy or export it again", name_, message);
}

void Raster::read_band(GDALRasterBandH source, int first_row, std::span<double> values) const {
    const int rows = static_cast<int>(values.size() / width());
    if (GDALRasterIO(source, GF_Read, 0, first_row, width(), rows, values.data(), width(), rows, GDT_Float64,
                     0, 0) != CE_None)
        fail_damaged(CPLGetLastErrorMsg());
}

}  // namespace talus
