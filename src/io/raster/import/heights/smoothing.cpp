#include "io/raster/import/heights/smoothing.hpp"

#include <algorithm>
#include <numeric>

#include <glm/common.hpp>

#include "core/grid.hpp"
#include "talus/height_grid.hpp"

namespace talus {
namespace {

/// Each blur starts from the one before. Together they level terraces up to about 100 samples wide.
constexpr std::array blur_radii{1, 2, 4, 8, 16, 32};
/// How far one sample's influence goes: through every blur, and then through the judging of the last.
constexpr int smoothing_reach = std::accumulate(blur_radii.begin(), blur_radii.end(), blur_radii.back());
constexpr glm::ivec2 smoothing_block{1024, 384};
/// In steps. A blur counts for nothing where, on average, it strays this far beyond the half step.
constexpr double max_mean_excess = 0.01;

/// The means of squares. At an edge they shrink on both sides, so that a slope stays one.
void box_blur(Grid<double>& grid, int radius, Grid<double>& sums) {
    const glm::ivec2 size = grid.size();
    const auto reach = [radius](int at, int count) { return std::min({radius, at, count - 1 - at}); };
    // sums(x, z) is the sum of the row means above row z.
    std::vector<double> before(size.x + 1);
    for (int z = 0; z < size.y; ++z) {
        std::partial_sum(&grid(0, z), &grid(0, z) + size.x, before.begin() + 1);
        for (int x = 0; x < size.x; ++x) {
            const int r = reach(x, size.x);
            sums(x, z + 1) = sums(x, z) + (before[x + r + 1] - before[x - r]) / (2 * r + 1);
        }
    }
    for (int z = 0; z < size.y; ++z) {
        const int r = reach(z, size.y);
        const double weight = 1.0 / (2 * r + 1);
        for (int x = 0; x < size.x; ++x) grid(x, z) = (sums(x, z + r + 1) - sums(x, z - r)) * weight;
    }
}

/// Heights in steps, with NaN for voids. The result may still stray a little beyond half a step.
Grid<double> without_terraces(const Grid<double>& source) {
    const std::vector<double>& steps = source.values();
    // A void stands in as the sample before it. Where that drags a blur astray, the blur is not used.
    Grid<double> blurred = source;
    double last = 0;
    for (double& value : blurred.values()) last = value = std::isnan(value) ? last : value;

    Grid<double> result = blurred;
    Grid<double> excess(source.size());
    Grid<double> sums(source.size() + glm::ivec2(0, 1));
    for (const int radius : blur_radii) {
        box_blur(blurred, radius, sums);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const double beyond = std::abs(blurred.values()[i] - steps[i]) - 0.5;
            excess.values()[i] = beyond > 0 ? beyond : 0;
        }
        box_blur(excess, radius, sums);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const double trust = std::max(0.0, 1 - excess.values()[i] / max_mean_excess);
            result.values()[i] += trust * (blurred.values()[i] - result.values()[i]);
        }
    }
    return result;
}

}  // namespace

Smoother::Smoother(Jobs jobs, Rows source, HeightScale code_scale_m, double step_codes)
    : source_(std::move(source)),
      code_scale_m_(code_scale_m),
      step_codes_(step_codes),
      jobs_(std::move(jobs)) {}

void Smoother::read(int first_row, std::span<std::int32_t> codes) {
    const std::size_t width = source_.size.x;
    for (int z = first_row; !codes.empty(); ++z, codes = codes.subspan(width)) {
        if (z / smoothing_block.y != strip_) smooth_strip(z / smoothing_block.y);
        std::copy_n(&strip_codes_[z % smoothing_block.y * width], width, codes.begin());
    }
}

/// Keeps the rows that it has, because going back is slow in some files.
void Smoother::load_source(int first_row, int end_row) {
    const std::size_t width = source_.size.x;
    std::vector<std::int32_t> codes = std::move(source_codes_);  // So that a failure leaves none.
    source_codes_.clear();
    const std::size_t dropped =
        first_row < source_row_ ? codes.size() : std::min(codes.size(), (first_row - source_row_) * width);
    codes.erase(codes.begin(), codes.begin() + static_cast<std::ptrdiff_t>(dropped));
    const std::size_t kept = codes.size();
    codes.resize((end_row - first_row) * width);
    if (kept < codes.size())
        source_.read(first_row + static_cast<int>(kept / width), std::span(codes).subspan(kept));
    source_codes_ = std::move(codes);
    source_row_ = first_row;
}

void Smoother::smooth_strip(int strip) {
    const glm::ivec2 size = source_.size;
    const int first_row = strip * smoothing_block.y;
    const int end_row = std::min(first_row + smoothing_block.y, size.y);
    strip_ = -1;
    load_source(std::max(first_row - smoothing_reach, 0), std::min(end_row + smoothing_reach, size.y));
    strip_codes_.resize(static_cast<std::size_t>(end_row - first_row) * size.x);
    parallel_for(jobs_, (size.x - 1) / smoothing_block.x + 1, [&](int block) {
        smooth_block({block * smoothing_block.x, first_row},
                     {std::min((block + 1) * smoothing_block.x, size.x), end_row});
    });
    strip_ = strip;
}

void Smoother::smooth_block(glm::ivec2 first, glm::ivec2 end) {
    const std::size_t width = source_.size.x;
    const glm::ivec2 corner = glm::max(first - smoothing_reach, 0);
    Grid<double> steps(glm::min(end + smoothing_reach, source_.size) - corner);
    for (int z = 0; z < steps.height(); ++z) {
        for (int x = 0; x < steps.width(); ++x) {
            const std::int32_t code = source_codes_[(corner.y + z - source_row_) * width + corner.x + x];
            steps(x, z) = code == HeightGrid::void_code ? std::nan("") : code / step_codes_;
        }
    }

    const Grid<double> smooth = without_terraces(steps);
    const double step_m = code_scale_m_.step * step_codes_;
    // Rounding to a fine code must not carry a sample beyond the half step.
    const double limit = std::max(0.0, 0.5 - fine_step_m / step_m);
    for (int z = first.y; z < end.y; ++z) {
        for (int x = first.x; x < end.x; ++x) {
            const double given = steps(x - corner.x, z - corner.y);
            const double shift = std::clamp(smooth(x - corner.x, z - corner.y) - given, -limit, limit);
            strip_codes_[(z - first.y) * width + x] =
                fine_code(code_scale_m_.offset + step_m * (given + shift));
        }
    }
}

void Levels::add(std::span<const std::int32_t> codes) {
    std::int32_t last = HeightGrid::void_code;
    for (const std::int32_t code : codes) {
        if (code == last || code == HeightGrid::void_code) continue;
        if (has_too_many()) return;
        last = code;
        const auto place = std::ranges::lower_bound(codes_, code);
        if (place == codes_.end() || *place != code) codes_.insert(place, code);
    }
}

std::int64_t Levels::step_codes() const {
    constexpr std::size_t fewest_steps = 12;
    if (codes_.size() < fewest_steps) return 1;
    std::int64_t step = std::numeric_limits<std::int64_t>::max();
    for (std::size_t i = 1; i < codes_.size(); ++i)
        step = std::min(step, std::int64_t{codes_[i]} - codes_[i - 1]);
    return step;
}

}  // namespace talus
