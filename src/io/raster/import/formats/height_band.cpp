#include "io/raster/import/formats/height_band.hpp"

#include <algorithm>
#include <cmath>

#include <cpl_conv.h>

#include "io/raster/import/heights/height_coding.hpp"

namespace talus {
namespace {

const OGRSpatialReference* reference_of(GDALDatasetH dataset) {
    return OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset));
}

std::string foot_of_length(double unit_m) {
    for (const char* name : {"foot", "US survey foot"})
        if (std::abs(metres_per_unit(name).value_or(1) - unit_m) < 1e-8) return name;
    return "";
}

}  // namespace

std::optional<GeoTransform> transform_of(GDALDatasetH dataset) {
    GeoTransform transform{};
    // Several drivers give the identity for a file with no place.
    const bool is_placed = GDALGetGeoTransform(dataset, transform.data()) == CE_None &&
                           transform != GeoTransform{0, 1, 0, 0, 0, 1};
    return is_placed ? std::optional(transform) : std::nullopt;
}

SampleType sample_type_of(GDALRasterBandH band) {
    const GDALDataType type = GDALGetRasterDataType(band);
    const char* bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const int type_bits = GDALGetDataTypeSizeBits(type);
    return {.is_float = GDALDataTypeIsFloating(type) != 0,
            .is_signed = GDALDataTypeIsSigned(type) != 0,
            .bits = bits ? std::clamp(static_cast<int>(CPLAtoGIntBig(bits)), 1, type_bits) : type_bits};
}

GDALRasterBandH height_band_of(GDALDatasetH dataset) {
    GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
    if (GDALGetRasterCount(dataset) != 4 || GDALGetRasterColorInterpretation(first) != GCI_RedBand)
        return first;
    GDALRasterBandH last = GDALGetRasterBand(dataset, 4);
    const GDALDataType type = GDALGetRasterDataType(last);
    // A copy as a GeoTIFF has one type for all bands.
    const bool is_deeper =
        GDALGetRasterDataType(first) == GDT_Byte || GDALGetRasterColorInterpretation(last) == GCI_GrayIndex;
    return type != GDT_Byte && is_deeper ? last : first;
}

std::string vertical_unit_of(const OGRSpatialReference* reference) {
    if (reference == nullptr) return "";
    if (reference->IsVertical() == 0) {
        // Heights above the ellipsoid are a third axis, of whose unit GDAL gives only the length.
        double unit_m = 0;
        if (reference->GetAxesCount() == 3) reference->GetAxis(nullptr, 2, nullptr, &unit_m);
        return unit_m == 1 ? "metre" : foot_of_length(unit_m);
    }
    const char* name = nullptr;
    reference->GetTargetLinearUnits("VERT_CS", &name);
    return name ? name : "";
}

std::string foot_of_layout(const OGRSpatialReference& reference) {
    const bool is_flat = reference.IsProjected() != 0 || reference.IsLocal() != 0;
    return is_flat ? foot_of_length(reference.GetLinearUnits()) : "";
}

std::string height_unit_of(GDALDatasetH dataset) {
    if (dataset == nullptr || GDALGetRasterCount(dataset) == 0) return "";
    GDALRasterBandH band = height_band_of(dataset);
    if (std::string unit = GDALGetRasterUnitType(band); !unit.empty()) return unit;
    for (const char* key : {"ELEVATION_UNIT_NAME", "UNITS", "UNIT"})
        if (const char* unit = GDALGetMetadataItem(band, key, nullptr);
            unit != nullptr && metres_per_unit(unit))
            return unit;
    return vertical_unit_of(reference_of(dataset));
}

bool is_white_zero(GDALDatasetH dataset) {
    return GDALGetMetadataItem(dataset, "MINISWHITE", "IMAGE_STRUCTURE") != nullptr &&
           GDALDataTypeIsSigned(GDALGetRasterDataType(GDALGetRasterBand(dataset, 1))) == 0;
}

std::optional<bool> holds_depths(GDALDatasetH dataset) {
    if (dataset == nullptr || GDALGetRasterCount(dataset) == 0) return std::nullopt;
    GDALRasterBandH band = height_band_of(dataset);
    // The CF conventions' word for it.
    if (const char* positive = GDALGetMetadataItem(band, "positive", nullptr)) return EQUAL(positive, "down");
    // A BAG names a system of depths but holds elevations, and its copies keep the band's name.
    if (EQUAL(GDALGetDescription(band), "elevation")) return false;
    const OGRSpatialReference* reference = reference_of(dataset);
    if (reference == nullptr || reference->GetAxesCount() < 3) return std::nullopt;
    OGRAxisOrientation direction = OAO_Other;
    reference->GetAxis(nullptr, 2, &direction);
    return direction == OAO_Down ? std::optional(true) : std::nullopt;
}

}  // namespace talus
