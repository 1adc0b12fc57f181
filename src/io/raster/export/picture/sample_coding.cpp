#include "io/raster/export/picture/sample_coding.hpp"

#include <bit>

#include "core/failure.hpp"
#include "io/raster/export/picture/maps.hpp"

namespace talus::exports {
namespace {

constexpr int top_word = 65'535;

/// Of a world's codes.
struct Survey {
    std::int32_t low = std::numeric_limits<std::int32_t>::max();
    std::int32_t high = std::numeric_limits<std::int32_t>::min();
    std::uint32_t bits = 0;    ///< Those that any code has.
    bool has_gaps = false;     ///< Samples that are left out.
    bool has_made_up = false;  ///< Heights that are kept, and need not lie on the source's steps.
    VoidCounts voids;

    /// The span of the heights, in steps of `2^shift` codes, with room to round at both ends.
    std::int64_t span(int shift) const { return -(-std::int64_t{high} >> shift) - (low >> shift); }
};

Survey survey_area(const Job& job, LeftOut left_out) {
    Survey survey;
    CodeRows rows(job, job.area, left_out);
    for (int z = 0; z < job.area.size.y; ++z) {
        job.report(Progress::Stage::surveying, static_cast<double>(z) / job.area.size.y);
        for (const std::int32_t code : rows.row(job.area.first.y + z)) {
            if (code == HeightGrid::void_code) {
                survey.has_gaps = true;
                continue;
            }
            survey.low = std::min(survey.low, code);
            survey.high = std::max(survey.high, code);
            survey.bits |= static_cast<std::uint32_t>(code);
        }
    }
    survey.voids = rows.voids();
    if (survey.voids.holes == job.shape(job.area.size).sample_count())
        fail("the region is all holes; choose another");
    if (survey.low > survey.high) fail("the region is all voids; choose another, or give --keep-filled");
    const WorldInfo& info = job.world.info();
    survey.has_made_up = (survey.voids.holes > 0 && !left_out.holes) ||
                         (survey.voids.filled > 0 && !left_out.filled) ||
                         (info.format_version == 1 && info.filled_count > 0);
    return survey;
}

/// A world has halved its source's step until it was under a millimetre. This doubles it again, as far as
/// every height allows, and so finds the source's own codes where they fit 16 bits. Filled voids lie between
/// the steps, so with those the finest step that fits is taken: it still keeps the source's heights.
std::optional<SampleCoding> on_source_steps(const WorldInfo& info, const Survey& survey) {
    const int free_codes = survey.has_gaps ? 1 : 0;
    int shift = 0;
    while (survey.span(shift) > top_word - free_codes) ++shift;
    const int shared_shift = std::countr_zero(survey.bits);
    if (shift > shared_shift && !survey.has_made_up) return std::nullopt;
    // A flat map lies on any step, however absurd.
    while (shift < shared_shift && std::ldexp(info.step_m, shift + 1) <= 1) ++shift;

    const int low = survey.low >> shift;
    const auto high = static_cast<int>(low + survey.span(shift));
    const bool fits = low >= 0 && high <= top_word && (!survey.has_gaps || low > 0 || high < top_word);
    const int base = fits ? 0 : low - free_codes;
    const double step_m = std::ldexp(info.step_m, shift);
    SampleCoding coding{top_word, info.offset_m + step_m * base, step_m};
    if (survey.has_gaps) coding.no_data = low > base ? 0 : top_word;
    return coding;
}

/// With `frees_zero`, the lower height is code 1.
SampleCoding stretched(HeightRange range, int top_code, bool frees_zero) {
    const double span_m = range.high_m > range.low_m ? range.high_m - range.low_m : 1;
    const double step_m = span_m / (std::max(top_code, 1) - (frees_zero ? 1 : 0));
    return {top_code, range.low_m - (frees_zero ? step_m : 0), step_m};
}

/// Whether floats in metres give the same heights when they are imported again.
bool floats_are_exact(const WorldInfo& info, const Survey& survey) {
    const double step_m = std::ldexp(info.step_m, std::countr_zero(survey.bits));
    const double farthest_m = std::max(-height_of(info, survey.low), height_of(info, survey.high));
    return std::fmod(step_m, fine_step_m) == 0 && std::fmod(info.offset_m, fine_step_m) == 0 &&
           farthest_m <= std::ldexp(fine_step_m, std::numeric_limits<float>::digits);
}

void check_range_holds(HeightRange range, HeightRange heights) {
    // A range that was printed to a millimetre should do.
    if (heights.low_m < range.low_m - fine_step_m || heights.high_m > range.high_m + fine_step_m)
        fail("the heights run from {:.3f} to {:.3f} m, beyond --range {},{}; widen it, or give --range fit",
             heights.low_m, heights.high_m, range.low_m, range.high_m);
}

SampleCoding height_coding(const Job& job, FileKind kind, const Survey& survey, bool is_resampled) {
    const WorldInfo& info = job.world.info();
    const ExportSettings& settings = job.settings;
    const HeightRange heights{height_of(info, survey.low), height_of(info, survey.high)};
    const int top_code = kind == FileKind::raw32 || kind == FileKind::exr ? 0 : top_word;
    if (settings.range) {
        check_range_holds(*settings.range, heights);
        return stretched(*settings.range, top_code, false);
    }
    const SampleCoding fitted = stretched(heights, top_code, survey.has_gaps && top_code > 0);
    if (settings.fit_range || settings.editor) return fitted;
    if (top_code == 0) return {};
    const std::optional<SampleCoding> exact = is_resampled ? std::nullopt : on_source_steps(info, survey);
    if (kind != FileKind::geotiff) return exact.value_or(fitted);
    // Plain metres suit more programs than a scale and an offset do.
    return exact && !floats_are_exact(info, survey) ? *exact : SampleCoding{};
}

}  // namespace

ChosenCoding choose_coding(const Job& job, FileKind kind, glm::ivec2 size) {
    const Map map = map_of(job.settings.map);
    SampleCoding coding;
    const LeftOut left_out = left_out_of(job, kind);
    VoidCounts voids{job.world.info().hole_count, job.world.info().filled_count};
    bool has_gaps = (left_out.holes && voids.holes > 0) || (left_out.filled && voids.filled > 0);
    if (job.settings.map == MapKind::height) {
        const Survey survey = survey_area(job, left_out);
        voids = survey.voids;
        has_gaps = survey.has_gaps;
        coding = height_coding(job, kind, survey, size != job.area.size);
    } else if (kind == FileKind::png || kind == FileKind::raw16) {
        coding = stretched({map.low, map.high}, map.top_code, false);
        // No ground is sheer, and no normal is black.
        if (has_gaps) coding.no_data = static_cast<float>(map.channels == 1 ? map.top_code : 0);
    }
    if (coding.is_float()) coding.no_data = std::numeric_limits<float>::quiet_NaN();
    if (has_gaps && !coding.no_data) coding.no_data = 0;
    if (coding.no_data && !coding.is_float() && map.channels == 1) {
        coding.least_code = *coding.no_data == 0 ? 1 : 0;
        coding.greatest_code = coding.top_code - 1 + coding.least_code;
    }
    return {coding, voids};
}

}  // namespace talus::exports
