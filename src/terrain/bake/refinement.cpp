#include "terrain/bake/refinement.hpp"

#include <cmath>

#include "terrain/model/tile.hpp"

namespace talus {

Refinement::Refinement(const SourceInfo& source, const Rows& rows, const ProgressCallback& progress)
    : source_(source) {
    if (!std::isfinite(source.offset_m) || !std::isnormal(source.step_m) || source.step_m < 0)
        fail("a height step of {} m with an offset of {} m is meaningless; the step must be positive",
             source.step_m, source.offset_m);
    while (step_m() > fine_step_m) ++shift_;
    if (std::abs(source.offset_m) + max_height_m < max_code * step_m()) return;

    CodeRange range;
    for_each_band(rows, progress, [&](std::span<const std::int32_t> codes) { range.add(codes); });
    if (range.is_empty()) return;
    // Codes far from zero are moved there, and the offset takes up the difference.
    if (!fits(range)) base_ = (std::int64_t{range.low} + range.high) / 2;
    check(range);
}

double Refinement::step_m() const {
    return std::ldexp(source_.step_m, -shift_);
}

void Refinement::apply(std::span<std::int32_t> codes) const {
    CodeRange range;
    range.add(codes);
    if (range.is_empty()) return;
    check(range);
    if (base_ == 0 && shift_ == 0) return;
    const auto base = static_cast<std::uint32_t>(base_);
    const int shift = std::min(shift_, 31);
    for (std::int32_t& code : codes)
        code = code == HeightGrid::void_code ? code : static_cast<std::int32_t>((code - base) << shift);
}

bool Refinement::fits(const CodeRange& range) const {
    return std::ldexp(std::max(range.high - base_, base_ - range.low), shift_) <= max_code;
}

void Refinement::check(const CodeRange& range) const {
    for (const std::int32_t code : {range.low, range.high})
        if (std::abs(source_.offset_m + source_.step_m * code) > max_height_m)
            fail("the map has heights beyond {} m of zero; rescale it, or declare them as no-data",
                 max_height_m);
    if (!fits(range))
        fail("the heights span more than {} steps of {} m; store them as floats", 2 * max_code,
             source_.step_m);
}

}  // namespace talus
