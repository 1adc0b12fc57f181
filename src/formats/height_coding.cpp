#include "formats/height_coding.hpp"

#include <algorithm>
#include <cmath>

#include <cpl_port.h>

#include "base/failure.hpp"
#include "base/vectorised.hpp"

namespace talus {
namespace {

HeightScale height_scale(const Raster& raster, const ImportSettings& settings) {
    if (settings.height_range) {
        const auto [low_m, high_m] = *settings.height_range;
        if (!std::isfinite(high_m - low_m) || high_m <= low_m)
            fail("a height range of {} to {} m is meaningless; give the lower height first", low_m, high_m);
        const auto [low, high] = value_range(raster);
        const double step_m = (high_m - low_m) / (high - low);
        return {low_m - step_m * low, step_m};
    }
    const double unit_m = metres_per_unit(GDALGetRasterUnitType(raster.band())).value_or(1);
    return {GDALGetRasterOffset(raster.band(), nullptr) * unit_m,
            GDALGetRasterScale(raster.band(), nullptr) * unit_m};
}

// These choose among doubles and convert last, which is the form that vectorises.

TALUS_VECTORISED void encode_exactly(std::span<const double> values, double no_data,
                                     std::span<std::int32_t> codes) {
    constexpr double largest = std::numeric_limits<std::int32_t>::max();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double value = values[i];
        double code = value < -largest ? -largest : value;
        code = code > largest ? largest : code;
        code = value == no_data ? HeightGrid::void_code : code;
        codes[i] = static_cast<std::int32_t>(std::isnan(value) ? HeightGrid::void_code : code);
    }
}

TALUS_VECTORISED void encode_finely(std::span<const double> values, double no_data, HeightScale scale,
                                    std::span<std::int32_t> codes) {
    for (std::size_t i = 0; i < values.size(); ++i)
        codes[i] = fine_code(values[i] == no_data ? NAN : scale.offset_m + scale.step_m * values[i]);
}

/// NaN if there is none, which no sample equals.
double void_value(const Raster& raster, const ImportSettings& settings) {
    const double value = settings.no_data.value_or(raster.declared_no_data().value_or(std::nan("")));
    const GDALDataType type = GDALGetRasterDataType(raster.band());
    return type == GDT_Float32 ? GDALAdjustValueToDataType(type, value, nullptr, nullptr) : value;
}

}  // namespace

std::optional<double> metres_per_unit(const char* unit) {
    const std::array<std::pair<double, std::vector<const char*>>, 7> units{{
        {1, {"m", "metre", "metres", "meter", "meters"}},
        {1000, {"km", "kilometre", "kilometres", "kilometer", "kilometers"}},
        {0.1, {"dm", "decimetre", "decimetres", "decimeter", "decimeters"}},
        {0.01, {"cm", "centimetre", "centimetres", "centimeter", "centimeters"}},
        {0.001, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"}},
        {0.3048, {"ft", "foot", "feet", "international foot"}},
        {1200.0 / 3937, {"US survey foot", "US survey feet", "ftUS", "us-ft", "Foot_US"}},
    }};
    for (const auto& [unit_m, names] : units)
        for (const char* name : names)
            if (EQUAL(unit, name)) return unit_m;
    return std::nullopt;
}

std::pair<double, double> value_range(const Raster& raster) {
    const GDALDataType type = GDALGetRasterDataType(raster.band());
    if (GDALDataTypeIsFloating(type) != 0) return {0, 1};
    const char* declared_bits = GDALGetMetadataItem(raster.band(), "NBITS", "IMAGE_STRUCTURE");
    const double count = std::exp2(declared_bits ? std::stoi(declared_bits) : GDALGetDataTypeSizeBits(type));
    const double low = raster.is_signed() ? -count / 2 : 0;
    return {low, low + count - 1};
}

void note_assumed_units(const Raster& raster, const Placement& placement, const ImportSettings& settings,
                        std::vector<std::string>& notes) {
    if (!placement.unit_m() && !settings.spacing_m && !settings.extent_m)
        notes.push_back(fmt::format(
            "'{}' has no coordinate system; taking its spacing as metres (--spacing changes that)",
            raster.name()));
    const char* unit = GDALGetRasterUnitType(raster.band());
    if (settings.height_range || metres_per_unit(unit)) return;
    if (*unit != '\0') {
        notes.push_back(
            fmt::format("'{}' gives its heights in '{}'; taking that as metres (--height-range changes that)",
                        raster.name(), unit));
    } else if (placement.unit_m().value_or(1) != 1) {
        notes.push_back(
            fmt::format("'{}' is not laid out in metres and gives no unit for its heights; taking them as "
                        "metres (--height-range changes that)",
                        raster.name()));
    }
}

HeightCoding::HeightCoding(const Raster& raster, const ImportSettings& settings)
    : scale_(height_scale(raster, settings)), no_data_(void_value(raster, settings)) {
    const GDALDataType type = GDALGetRasterDataType(raster.band());
    is_exact_ = GDALDataTypeIsInteger(type) != 0 && scale_.step_m > 0 &&
                (GDALGetDataTypeSizeBits(type) <= 16 || scale_.step_m >= fine_step_m / 2);
}

double HeightCoding::codes_per_value() const {
    return std::abs(scale_.step_m) / code_scale().step_m;
}

void HeightCoding::encode(std::span<const double> values, std::span<std::int32_t> codes) const {
    if (is_exact_) {
        encode_exactly(values, no_data_, codes);
    } else {
        encode_finely(values, no_data_, scale_, codes);
    }
}

}  // namespace talus
