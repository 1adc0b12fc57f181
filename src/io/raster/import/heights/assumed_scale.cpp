#include "io/raster/import/heights/assumed_scale.hpp"

#include <cmath>

#include "core/failure.hpp"
#include "terrain/model/code_range.hpp"

namespace talus {
namespace {

/// A picture whose values stay within these is taken to hold metres.
constexpr double highest_summit_m = 9000;
constexpr double deepest_trench_m = -11'000;
/// Beyond those, which depend a little on the datum.
constexpr double earthly_margin_m = 1000;
/// Floats that stay this near zero are fractions of some height. Tools overshoot 0 to 1 a little.
constexpr double largest_fraction = 2;
/// A picture with no scale at all is given this mean slope, which is that of hill country.
constexpr double assumed_slope = 0.3;
constexpr double assumed_spacing_m = 4;

struct Relief {
    double mean_rise = 0;  ///< Between samples side by side, in codes; 0 for a flat map.
    CodeRange range;
};

Relief survey_relief(const Rows& rows, const ProgressCallback& progress) {
    Relief relief;
    double sum = 0;
    std::uint64_t count = 0;
    const auto add_rises = [&](std::span<const std::int32_t> from, std::span<const std::int32_t> to) {
        std::int64_t row_sum = 0;
        for (std::size_t i = 0; i < to.size(); ++i) {
            if (std::min(from[i], to[i]) == HeightGrid::void_code) continue;
            row_sum += std::abs(std::int64_t{to[i]} - from[i]);
            ++count;
        }
        sum += static_cast<double>(row_sum);
    };
    std::vector<std::int32_t> north;
    for_each_band(rows, progress, [&](std::span<const std::int32_t> codes) {
        relief.range.add(codes);
        for (; !codes.empty(); codes = codes.subspan(rows.size.x)) {
            const auto row = codes.first(rows.size.x);
            add_rises(row, row.subspan(1));
            add_rises(row, north);
            north.assign(row.begin(), row.end());
        }
    });
    relief.mean_rise = sum / std::max(static_cast<double>(count), 1.0);
    return relief;
}

/// To one significant digit, so that an assumed figure looks like one.
double round_roughly(double value) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)));
    return std::round(value / unit) * unit;
}

const char* scale_remedy(std::optional<ColourEncoding> encoding) {
    if (encoding == ColourEncoding::terrarium) return "try --encoding terrain-rgb";
    if (encoding == ColourEncoding::terrain_rgb) return "try --encoding terrarium";
    return "give --height-range if they are stretched over the file's codes, --nodata if one marks voids, or "
           "--height-unit";
}

}  // namespace

void check_heights_fit(const std::string& name, HeightRange heights, std::optional<ColourEncoding> encoding) {
    if (std::max(-heights.low_m, heights.high_m) > max_height_m)
        fail("'{}' has heights beyond {} m of zero; {}", name, max_height_m, scale_remedy(encoding));
}

void note_unearthly_heights(const std::string& name, HeightRange heights,
                            std::optional<ColourEncoding> encoding, std::vector<std::string>& notes) {
    if (heights.low_m < deepest_trench_m - earthly_margin_m ||
        heights.high_m > highest_summit_m + earthly_margin_m)
        notes.push_back(fmt::format("'{}' has heights from {:.0f} to {:.0f} m, far outside the Earth's; {}",
                                    name, heights.low_m, heights.high_m, scale_remedy(encoding)));
}

ImportSettings with_assumed_scale(const RasterFacts& facts, ImportSettings settings, const Rows& rows,
                                  const ProgressCallback& progress, std::vector<std::string>& notes) {
    const bool is_unscaled =
        !settings.height_range && !settings.height_unit && facts.unit.empty() && facts.scale == HeightScale{};
    if (!is_unscaled && settings.spacing_m) return settings;

    const Relief relief = survey_relief(rows, progress);
    const double step_m = HeightCoding(facts, settings).code_scale_m().step;
    const double rise_m = step_m * relief.mean_rise;
    const double low_m = step_m * relief.range.low;
    const double high_m = step_m * relief.range.high;
    const bool holds_fractions = facts.type.is_float && std::max(-low_m, high_m) <= largest_fraction;
    const bool holds_metres = !holds_fractions && low_m >= deepest_trench_m && high_m <= highest_summit_m;

    glm::dvec2 spacing_m(assumed_spacing_m);
    if (is_unscaled && rise_m > 0 && !holds_metres) {
        const auto [low, high] = facts.type.range();
        const double natural_m =
            (high - low) * assumed_slope * settings.spacing_m.value_or(spacing_m).x / rise_m;
        // A nearly flat map would otherwise be stretched beyond any mountain.
        const double top_m = round_roughly(std::min(natural_m, highest_summit_m));
        settings.height_range = {0, top_m};
        notes.push_back(
            fmt::format("'{}' gives no heights; assuming --height-range 0,{:g}", facts.name, top_m));
    } else {
        const double natural_m = rise_m > 0 ? round_roughly(rise_m / assumed_slope) : 1;
        spacing_m = glm::dvec2(std::clamp(natural_m, min_spacing_m, max_spacing_m));
        if (is_unscaled)
            notes.push_back(fmt::format(
                "'{}' gives no heights; taking its values as metres (--height-range changes that)",
                facts.name));
    }
    if (!settings.spacing_m) {
        settings.spacing_m = spacing_m;
        notes.push_back(
            fmt::format("'{}' gives no spacing; assuming --spacing {:g}", facts.name, spacing_m.x));
    }
    return settings;
}

}  // namespace talus
