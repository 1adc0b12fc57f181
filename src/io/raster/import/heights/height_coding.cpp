#include "io/raster/import/heights/height_coding.hpp"

#include <cmath>

#include <gdal.h>

#include "core/failure.hpp"
#include "core/vectorised.hpp"

namespace talus {
namespace {

constexpr double us_survey_foot_m = 1200.0 / 3937;

HeightScale scale_in_metres(const RasterFacts& facts, const ImportSettings& settings) {
    if (settings.height_range) {
        const auto [low_m, high_m] = *settings.height_range;
        if (!std::isfinite(high_m - low_m) || high_m <= low_m)
            fail("a height range of {} to {} m is meaningless; give the lower height first", low_m, high_m);
        const auto [low, high] = facts.type.range();
        const double step_m = (high_m - low_m) / (high - low);
        return {low_m - step_m * low, step_m};
    }
    constexpr std::array units_m{1.0, 0.01, 0.3048, us_survey_foot_m};
    const double unit_m = settings.height_unit ? units_m.at(static_cast<std::size_t>(*settings.height_unit))
                                               : metres_per_unit(facts.unit).value_or(1);
    return {facts.scale.offset * unit_m, facts.scale.step * unit_m};
}

// These choose among doubles and convert last, which is the form that vectorises.

TALUS_VECTORISED void encode_exactly(std::span<const double> values, VoidValues no_data, double sign,
                                     std::span<std::int32_t> codes) {
    constexpr double largest = std::numeric_limits<std::int32_t>::max();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double value = values[i];
        double code = value < -largest ? -largest : value;
        code = sign * (code > largest ? largest : code);
        code = value == no_data.given ? HeightGrid::void_code : code;
        code = value == no_data.declared ? HeightGrid::void_code : code;
        codes[i] = static_cast<std::int32_t>(std::isnan(value) ? HeightGrid::void_code : code);
    }
}

TALUS_VECTORISED void encode_finely(std::span<const double> values, VoidValues no_data, HeightScale scale,
                                    std::span<std::int32_t> codes) {
    for (std::size_t i = 0; i < values.size(); ++i)
        codes[i] = fine_code(no_data.holds(values[i]) ? NAN : scale.offset + scale.step * values[i]);
}

}  // namespace

std::optional<double> metres_per_unit(const std::string& unit) {
    const std::array<std::pair<double, std::vector<const char*>>, 7> units{{
        {1, {"m", "metre", "metres", "meter", "meters"}},
        {1000, {"km", "kilometre", "kilometres", "kilometer", "kilometers"}},
        {0.1, {"dm", "decimetre", "decimetres", "decimeter", "decimeters"}},
        {0.01, {"cm", "centimetre", "centimetres", "centimeter", "centimeters"}},
        {0.001, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"}},
        {0.3048, {"ft", "foot", "feet", "international foot"}},
        {us_survey_foot_m, {"US survey foot", "US survey feet", "ftUS", "us-ft", "Foot_US"}},
    }};
    for (const auto& [unit_m, names] : units)
        for (const char* name : names)
            if (EQUAL(unit.c_str(), name)) return unit_m;
    return std::nullopt;
}

VoidValues void_values(const RasterFacts& facts, const ImportSettings& settings) {
    const auto as_stored = [&](std::optional<double> value) {
        if (!value) return std::nan("");
        const bool is_single = facts.type.is_float && facts.type.bits <= 32;
        return is_single ? GDALAdjustValueToDataType(GDT_Float32, *value, nullptr, nullptr) : *value;
    };
    const bool wants_none = settings.no_data && std::isnan(*settings.no_data);
    return {as_stored(settings.no_data), as_stored(wants_none ? std::nullopt : facts.no_data)};
}

void note_assumed_unit(const RasterFacts& facts, const Placement& placement, const ImportSettings& settings,
                       std::vector<std::string>& notes) {
    if (settings.height_range || settings.height_unit) return;
    if (facts.has_unit_of_layout)
        notes.push_back(
            fmt::format("'{}' is laid out in feet and gives no unit for its heights; taking them as feet too "
                        "(--height-unit m changes that)",
                        facts.name));
    if (metres_per_unit(facts.unit)) return;
    if (!facts.unit.empty()) {
        notes.push_back(
            fmt::format("'{}' gives its heights in '{}'; taking that as metres (--height-unit changes that)",
                        facts.name, facts.unit));
    } else if (placement.unit_m() != 1) {
        notes.push_back(
            fmt::format("'{}' is not laid out in metres and gives no unit for its heights; taking them as "
                        "metres (--height-unit changes that)",
                        facts.name));
    }
}

HeightCoding::HeightCoding(const RasterFacts& facts, const ImportSettings& settings)
    : scale_(scale_in_metres(facts, settings)),
      no_data_(void_values(facts, settings)),
      is_exact_(!facts.type.is_float && std::abs(scale_.step) > 0 &&
                (facts.type.bits <= 16 || std::abs(scale_.step) >= fine_step_m / 2)) {}

HeightScale HeightCoding::code_scale_m() const {
    return is_exact_ ? HeightScale{scale_.offset, std::abs(scale_.step)} : HeightScale{0, fine_step_m};
}

double HeightCoding::codes_per_value() const {
    return std::abs(scale_.step) / code_scale_m().step;
}

void HeightCoding::encode(std::span<const double> values, std::span<std::int32_t> codes) const {
    if (is_exact_) {
        encode_exactly(values, no_data_, std::copysign(1.0, scale_.step), codes);
    } else {
        encode_finely(values, no_data_, scale_, codes);
    }
}

}  // namespace talus
