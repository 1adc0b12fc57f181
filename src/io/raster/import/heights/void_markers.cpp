#include "io/raster/import/heights/void_markers.hpp"

#include <algorithm>
#include <array>

#include "terrain/model/code_range.hpp"

namespace talus {
namespace {

constexpr auto marker_values =
    std::to_array<double>({-999, -9999, -32767, -32768, -99999, std::numeric_limits<float>::lowest(), 9999,
                           32767, 65535, 99999, std::numeric_limits<float>::max()});

/// A marker that is within this many sample values of the map's other heights is a height, as in a trench.
constexpr double marker_gap = 900;
/// Even a coast of cliffs has some land that is lower than this.
constexpr double collar_gap_m = 100;
/// Where most of the map is zero, the rest may well be something that stands on a plain.
constexpr double wide_collar_gap_m = 900;

bool has_any(std::span<const std::int32_t> codes, std::span<const std::int32_t> wanted) {
    if (wanted.empty()) return false;
    CodeRange range;
    range.add(codes);
    return std::ranges::any_of(wanted, [&](std::int32_t marker) {
        return range.holds(marker) && std::ranges::find(codes, marker) != codes.end();
    });
}

void make_voids(std::span<std::int32_t> codes, std::span<const std::int32_t> markers) {
    for (const std::int32_t marker : markers)
        for (std::int32_t& code : codes) code = code == marker ? HeightGrid::void_code : code;
}

bool lies_beyond(std::int32_t code, CodeRange range, double gap_codes) {
    return code < range.low - gap_codes || code > range.high + gap_codes;
}

}  // namespace

bool may_have_markers(const RasterFacts& facts, const ImportSettings& settings) {
    // A picture, or a map that is stretched over a height range, uses its highest code for a height.
    const bool is_stretched = !facts.type.is_signed && (settings.height_range || !facts.transform);
    return !settings.no_data && !is_stretched && !facts.spans_its_type && !settings.encoding;
}

bool is_customary_marker(double value) {
    return std::ranges::find(marker_values, value) != marker_values.end();
}

VoidMarkers::VoidMarkers(const RasterFacts& facts, const ImportSettings& settings, Rows rows,
                         ProgressCallback progress, Scope scope)
    : rows_(std::move(rows)), progress_(std::move(progress)), scope_(scope), markers_(marker_values.size()) {
    const HeightCoding coding(facts, settings);
    step_m_ = coding.code_scale_m().step;
    // Floats under a height range have steps of kilometres, and their markers' codes are clamped.
    gap_codes_ = std::min(marker_gap * coding.codes_per_value(), max_height_m / 2 / step_m_);
    coding.encode(marker_values, markers_);
    for (std::size_t i = 0; i < markers_.size(); ++i) values_.emplace(markers_[i], marker_values[i]);
    std::erase(markers_, HeightGrid::void_code);

    if (!facts.transform || settings.height_range) return;
    zero_.resize(1);
    coding.encode(std::array{0.0}, zero_);
    std::erase(zero_, HeightGrid::void_code);
}

void VoidMarkers::apply(std::span<std::int32_t> codes) {
    apply_customary(codes);
    if (!are_zeros_surveyed_ && has_any(codes, zero_)) survey_zeros();
    if (are_zeros_surveyed_) make_voids(codes, zero_);
}

void VoidMarkers::survey() {
    if (!is_surveyed_) survey_customary();
    if (!are_zeros_surveyed_ && !zero_.empty()) survey_zeros();
}

void VoidMarkers::apply_customary(std::span<std::int32_t> codes) {
    if (!is_surveyed_ && has_any(codes, markers_)) survey_customary();
    if (is_surveyed_) make_voids(codes, markers_);
}

void VoidMarkers::survey_customary() {
    CodeRange others;
    // Complete for the markers that stay outside the range of the others.
    std::map<std::int32_t, std::uint64_t> counts;
    for (const std::int32_t marker : markers_) counts[marker] = 0;
    for_each_band(rows_, progress_, [&](std::span<const std::int32_t> codes) {
        for (const std::int32_t& code : codes) {
            if (others.holds(code) || code == HeightGrid::void_code) continue;
            if (const auto marker = counts.find(code); marker != counts.end()) {
                ++marker->second;
            } else {
                others = {std::min(others.low, code), std::max(others.high, code)};
            }
        }
    });

    markers_.clear();
    for (const auto& [marker, count] : counts) {
        const bool is_far =
            others.is_empty() ? scope_ == Scope::piece : lies_beyond(marker, others, gap_codes_);
        if (count == 0 || !is_far) continue;
        markers_.push_back(marker);
        found_.add({count, values_.at(marker)});
    }
    is_surveyed_ = true;
}

void VoidMarkers::survey_zeros() {
    const std::int32_t zero = zero_.front();
    const auto is_far = [&](CodeRange others, double gap_m) {
        return lies_beyond(zero, others, gap_m / step_m_);
    };
    CodeRange others;
    std::int64_t zero_count = 0;
    std::int64_t other_count = 0;
    bool touches_edge = false;
    std::vector<std::int32_t> band;
    // The first low ground ends it, so a coast is not read twice.
    for (int z = 0; z < rows_.size.y && is_far(others, collar_gap_m);) {
        report_progress(progress_, Progress::Stage::surveying, static_cast<double>(z) / rows_.size.y);
        rows_.read_band(z, band);
        apply_customary(band);
        for (std::span rest(band); !rest.empty(); rest = rest.subspan(rows_.size.x), ++z) {
            const auto row = rest.first(rows_.size.x);
            const std::int64_t count = std::ranges::count(row, zero);
            const bool is_outermost = z == 0 || z == rows_.size.y - 1;
            touches_edge |= row.front() == zero || row.back() == zero || (is_outermost && count > 0);
            zero_count += count;
        }
        make_voids(band, zero_);
        other_count += std::ssize(band) - std::ranges::count(band, HeightGrid::void_code);
        others.add(band);
    }

    // A map of two levels is a drawing.
    if (touches_edge && others.low < others.high &&
        is_far(others, zero_count > other_count ? wide_collar_gap_m : collar_gap_m)) {
        found_.add({static_cast<std::uint64_t>(zero_count), 0});
    } else {
        zero_.clear();
    }
    are_zeros_surveyed_ = true;
}

}  // namespace talus
