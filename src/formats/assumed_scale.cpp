#include "formats/assumed_scale.hpp"

#include <cmath>

#include "formats/height_coding.hpp"
#include "world/code_range.hpp"

namespace talus {
namespace {

/// A 16-bit picture whose codes stay below this is taken to hold metres.
constexpr int highest_summit_m = 9000;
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

}  // namespace

void assume_scale(const Raster& raster, const Rows& rows, const GivenScale& given,
                  const ProgressCallback& progress, SourceInfo& info, std::vector<std::string>& notes) {
    const bool is_unscaled = !given.has_height_range && info.step_m == 1 && info.offset_m == 0;
    const Relief relief = is_unscaled || !given.spacing_m ? survey_relief(rows, progress) : Relief{};
    const double rise_m = info.step_m * relief.mean_rise;
    if (is_unscaled && rise_m > 0 && relief.range.high > highest_summit_m) {
        const glm::dvec2 used_m = given.spacing_m.value_or(glm::dvec2(assumed_spacing_m));
        const double top_code = value_range(raster).second;
        const double top_m =
            std::min(round_roughly(top_code * assumed_slope * used_m.x / rise_m), max_height_m / 2);
        info.step_m = top_m / top_code;
        info.shape.spacing_m = used_m;
        notes.push_back(
            fmt::format("'{}' gives no heights; assuming --height-range 0,{:g}", raster.name(), top_m));
    } else {
        const double natural_m = rise_m > 0 ? round_roughly(rise_m / assumed_slope) : 1;
        info.shape.spacing_m =
            given.spacing_m.value_or(glm::dvec2(std::clamp(natural_m, min_spacing_m, max_spacing_m)));
        if (is_unscaled)
            notes.push_back(fmt::format(
                "'{}' gives no heights; taking its values as metres (--height-range changes that)",
                raster.name()));
    }
    if (!given.spacing_m)
        notes.push_back(fmt::format("'{}' gives no spacing; assuming --spacing {:g}", raster.name(),
                                    info.shape.spacing_m.x));
}

}  // namespace talus
