#include "terrain/model/slopes.hpp"

#include <bit>
#include <cmath>

#include "core/vectorised.hpp"

namespace talus {
namespace {

/// The slope at a sample is the difference between the samples that are these steps from it, times
/// `slope_per_code`.
struct Difference {
    int before = 0;
    int after = 0;
    float slope_per_code = 0;
};

Difference difference_at(int axis, int level, int sample, const TileLayout& layout, const WorldInfo& info) {
    const int last = layout.cells(level)[axis];
    // Over a narrow last cell alone, the level's rounding and smoothing would pass for a steep slope.
    const bool ends_narrow = sample == last && (last << level) > layout.last_sample()[axis];
    const int before = std::max(sample - (ends_narrow ? slope_reach : 1), 0);
    const int after = std::min(sample + 1, last);
    const int run = layout.place(axis, level, after) - layout.place(axis, level, before);
    return {before - sample, after - sample,
            static_cast<float>(info.step_m / (run * info.shape.spacing_m[axis]))};
}

/// The nearest half float, with no branch so that a loop around it vectorises.
std::uint32_t half_bits(float slope) {
    constexpr float steepest = 60'000;
    const float size = std::abs(slope) < steepest ? std::abs(slope) : steepest;
    // Adding a half leaves a small number's half-float digits at the end of the mantissa.
    const std::uint32_t small =
        std::bit_cast<std::uint32_t>(size + 0.5f) - std::bit_cast<std::uint32_t>(0.5f);
    const std::uint32_t normal = (std::bit_cast<std::uint32_t>(size) - (112U << 23) + (1U << 12)) >> 13;
    return (size < 0x1p-14f ? small : normal) | (std::bit_cast<std::uint32_t>(slope) >> 31 << 15);
}

/// Both pointers are to the rectangle's first sample.
TALUS_VECTORISED void differentiate_rows(const std::int32_t* codes, std::ptrdiff_t code_stride, int level,
                                         GridRect samples, const TileLayout& layout, const WorldInfo& info,
                                         std::uint32_t* slopes, std::ptrdiff_t slope_stride) {
    const int width = samples.size().x;
    const int last = layout.cells(level).x;
    const int first_even = std::max(1 - samples.first.x, 0);
    const int end_even = std::min(last - 1 - samples.first.x, width);
    const float even_per_code = difference_at(0, level, 1, layout, info).slope_per_code;
    for (int z = samples.first.y; z < samples.end.y; ++z, codes += code_stride, slopes += slope_stride) {
        const Difference down = difference_at(1, level, z, layout, info);
        const std::int32_t* north = codes + down.before * code_stride;
        const std::int32_t* south = codes + down.after * code_stride;
        const auto slope_at = [&](int x, Difference across) {
            return half_bits(static_cast<float>(codes[x + across.after] - codes[x + across.before]) *
                             across.slope_per_code) |
                   half_bits(static_cast<float>(south[x] - north[x]) * down.slope_per_code) << 16;
        };
        for (int x = first_even; x < end_even; ++x) slopes[x] = slope_at(x, {-1, 1, even_per_code});
        for (const int column : {0, last - 1, last})
            if (const int x = column - samples.first.x; x >= 0 && x < width)
                slopes[x] = slope_at(x, difference_at(0, level, column, layout, info));
    }
}

}  // namespace

void differentiate(const SampleTile& heights, TileKey key, const TileLayout& layout, const WorldInfo& info,
                   SlopeTile& tile) {
    constexpr int side = shader::tile_slopes;
    const glm::ivec2 first = key.position * shader::tile_cells;
    const GridRect samples = GridRect{first, first + side}.within(layout.samples(key.level));
    differentiate_rows(&heights(0, 0), shader::tile_samples, key.level, samples, layout, info,
                       tile.slopes.data(), side);
    const glm::ivec2 size = samples.size();
    for (int z = 0; z < side; ++z) {
        std::uint32_t* row = &tile.slopes[z * side];
        if (z >= size.y) std::copy_n(row - side, size.x, row);
        std::fill(row + size.x, row + side, row[size.x - 1]);
    }
}

void differentiate(const Band<std::int32_t>& heights, int level, const TileLayout& layout,
                   const WorldInfo& info, Band<std::uint32_t>& slopes) {
    const glm::ivec2 first = slopes.held().first;
    differentiate_rows(&heights(first.x, first.y), heights.stride(), level, slopes.held(), layout, info,
                       &slopes(first.x, first.y), slopes.stride());
}

}  // namespace talus
