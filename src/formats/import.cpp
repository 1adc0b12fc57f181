#include "talus/import.hpp"

#include <algorithm>
#include <cmath>

#include <cpl_port.h>

#include "base/failure.hpp"
#include "formats/placement.hpp"
#include "formats/raster.hpp"
#include "formats/void_markers.hpp"

namespace talus {
namespace {

/// A 16-bit picture whose codes stay below this is taken to hold metres.
constexpr int highest_summit_m = 9000;
/// A picture with no scale at all is given this mean slope, which is that of hill country.
constexpr double assumed_slope = 0.3;
constexpr double assumed_spacing_m = 4;

/// Metres = offset_m + step_m * sample value.
struct HeightScale {
    double offset_m = 0;
    double step_m = 1;
};

/// The values that stand for the two ends of a height range.
std::pair<double, double> value_range(const Raster& raster) {
    const GDALDataType type = GDALGetRasterDataType(raster.band());
    if (GDALDataTypeIsFloating(type) != 0) return {0, 1};
    const char* declared_bits = GDALGetMetadataItem(raster.band(), "NBITS", "IMAGE_STRUCTURE");
    const double count = std::exp2(declared_bits ? std::stoi(declared_bits) : GDALGetDataTypeSizeBits(type));
    const double low = raster.is_signed() ? -count / 2 : 0;
    return {low, low + count - 1};
}

/// Nothing for a name that is empty or not known.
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

/// NaN if there is none, which no sample equals.
double void_value(const Raster& raster, const ImportSettings& settings) {
    int declared = 0;
    const double in_file = GDALGetRasterNoDataValue(raster.band(), &declared);
    const double value = settings.no_data.value_or(declared != 0 ? in_file : std::nan(""));
    const GDALDataType type = GDALGetRasterDataType(raster.band());
    return type == GDT_Float32 ? GDALAdjustValueToDataType(type, value, nullptr, nullptr) : value;
}

/// Everything but the spacing. Integers keep their values as codes; the rest are rounded to fine codes.
Imported read_heights(const Raster& raster, const Placement& placement, const ImportSettings& settings) {
    const HeightScale scale = height_scale(raster, settings);
    const double no_data = void_value(raster, settings);
    const GDALDataType type = GDALGetRasterDataType(raster.band());
    const bool exact = GDALDataTypeIsInteger(type) != 0 && scale.step_m > 0 &&
                       (GDALGetDataTypeSizeBits(type) <= 16 || scale.step_m >= fine_step_m / 2);
    const auto code_of = [&](double value) {
        constexpr double largest = std::numeric_limits<std::int32_t>::max();
        if (value == no_data || std::isnan(value)) return HeightGrid::void_code;
        return exact ? static_cast<std::int32_t>(std::clamp(value, -largest, largest))
                     : fine_code(scale.offset_m + scale.step_m * value);
    };

    HeightGrid grid{
        {raster.width(), raster.height()}, exact ? scale.offset_m : 0, exact ? scale.step_m : fine_step_m};
    value_or_fail(validate(grid.shape));
    // Only reserved: a header that promises more than the file holds fails before the memory is touched.
    grid.codes.reserve(grid.shape.sample_count());
    const int rows_per_read = std::max(1, (1 << 18) / raster.width());
    std::vector<double> values;
    for (int row = 0; row < raster.height(); row += rows_per_read) {
        values.resize(static_cast<std::size_t>(std::min(rows_per_read, raster.height() - row)) *
                      raster.width());
        raster.read_rows(row, values);
        grid.codes.resize(grid.codes.size() + values.size());
        std::ranges::transform(values, grid.codes.end() - std::ssize(values), code_of);
    }

    std::vector<std::string> notes;
    // A picture, or a map that is stretched over a height range, uses its extreme codes for heights.
    if (!settings.no_data && !settings.height_range && (placement.is_placed() || !exact)) {
        std::array<std::int32_t, void_markers.size()> markers{};
        std::ranges::transform(void_markers, markers.begin(), code_of);
        const double gap = void_marker_gap * std::abs(scale.step_m) / grid.step_m;
        if (const std::uint64_t count = void_outlying_markers(grid.codes, markers, gap); count > 0)
            notes.push_back(
                fmt::format("'{}' has {} samples of an undeclared no-data value; taking them as voids "
                            "(--nodata nan keeps them)",
                            raster.name(), count));
    }

    if (placement.starts_in_south()) std::ranges::reverse(grid.codes);
    if (placement.starts_in_south() != placement.starts_in_east())
        for (auto row = grid.codes.begin(); row != grid.codes.end(); row += raster.width())
            std::reverse(row, row + raster.width());
    return {std::move(grid), std::move(notes)};
}

/// The mean difference between samples side by side, in metres; 0 for a flat map.
double mean_rise_m(const HeightGrid& grid) {
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < grid.codes.size(); ++i) {
        const std::size_t width = grid.shape.width;
        for (const std::size_t next : {(i + 1) % width != 0 ? i + 1 : grid.codes.size(), i + width}) {
            if (next >= grid.codes.size() ||
                std::min(grid.codes[i], grid.codes[next]) == HeightGrid::void_code)
                continue;
            sum += std::abs(static_cast<double>(grid.codes[next]) - grid.codes[i]);
            ++count;
        }
    }
    return grid.step_m * sum / std::max(count, 1.0);
}

/// To one significant digit, so that an assumed figure looks like one.
double round_roughly(double value) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)));
    return std::round(value / unit) * unit;
}

/// For a picture, which says nothing of its scale: whatever is not given is chosen to make natural slopes.
void assume_scale(const Raster& raster, const ImportSettings& settings, std::optional<glm::dvec2> spacing_m,
                  Imported& imported) {
    HeightGrid& grid = imported.grid;
    const bool is_unscaled = !settings.height_range && grid.step_m == 1 && grid.offset_m == 0;
    const double rise_m = mean_rise_m(grid);
    if (is_unscaled && rise_m > 0 && std::ranges::max(grid.codes) > highest_summit_m) {
        const glm::dvec2 used_m = spacing_m.value_or(glm::dvec2(assumed_spacing_m));
        const double top_code = value_range(raster).second;
        const double top_m =
            std::min(round_roughly(top_code * assumed_slope * used_m.x / rise_m), max_height_m / 2);
        grid.step_m = top_m / top_code;
        grid.shape.spacing_m = used_m;
        imported.notes.push_back(
            fmt::format("'{}' gives no heights; assuming --height-range 0,{:g}", raster.name(), top_m));
    } else {
        const double natural_m = rise_m > 0 ? round_roughly(rise_m / assumed_slope) : 1;
        grid.shape.spacing_m =
            spacing_m.value_or(glm::dvec2(std::clamp(natural_m, min_spacing_m, max_spacing_m)));
        if (is_unscaled)
            imported.notes.push_back(fmt::format(
                "'{}' gives no heights; taking its values as metres (--height-range changes that)",
                raster.name()));
    }
    if (!spacing_m)
        imported.notes.push_back(fmt::format("'{}' gives no spacing; assuming --spacing {:g}", raster.name(),
                                             grid.shape.spacing_m.x));
}

}  // namespace

Result<Imported> import_heightmap(const std::filesystem::path& path, const ImportSettings& settings) {
    return guarded([&] {
        if (settings.spacing_m && settings.extent_m)
            fail("both a spacing and an extent were given; give one");
        const Raster raster(path);
        const Placement placement(raster);
        std::optional<glm::dvec2> spacing_m = settings.spacing_m;
        if (settings.extent_m)
            spacing_m = *settings.extent_m / glm::dvec2(raster.width() - 1, raster.height() - 1);
        if (!spacing_m) spacing_m = placement.spacing_m();

        Imported imported = read_heights(raster, placement, settings);
        if (placement.is_placed() && spacing_m) {
            imported.grid.shape.spacing_m = *spacing_m;
            note_assumed_units(raster, placement, settings, imported.notes);
        } else {
            assume_scale(raster, settings, spacing_m, imported);
        }
        raster.check_intact();
        value_or_fail(validate(imported.grid.shape));
        return imported;
    });
}

}  // namespace talus
