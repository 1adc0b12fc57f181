#include "world/slopes.hpp"

#include <cmath>

#include <glm/packing.hpp>

#include "base/parallel.hpp"

namespace talus {
namespace {

/// The three finer samples that a [1 2 1] filter reads. Where they are not evenly spaced, at the map's edge,
/// the middle one stands for all: a plane then stays a plane.
glm::ivec3 filter_taps(int axis, int level, int sample, const TileLayout& layout) {
    const int middle = std::min(2 * sample, layout.cells(level - 1)[axis]);
    const bool even = middle > 0 && ((middle + 1) << (level - 1)) <= layout.last_sample()[axis];
    return even ? glm::ivec3(middle - 1, middle, middle + 1) : glm::ivec3(middle);
}

/// The slope at a sample is the difference between the next sample and `before`, times `slope_per_code`.
struct Difference {
    int before = 0;
    float slope_per_code = 0;
};

std::array<Difference, gpu::tile_slopes> differences(int axis, TileKey key, const TileLayout& layout,
                                                     const WorldInfo& info) {
    const int last = layout.cells(key.level)[axis];
    const bool ends_narrow = (last << key.level) > layout.last_sample()[axis];
    std::array<Difference, gpu::tile_slopes> along{};
    for (int i = 0; i < gpu::tile_slopes; ++i) {
        const int sample = key.position[axis] * gpu::tile_cells + i;
        // Over a narrow last cell alone, the level's rounding and smoothing would pass for a steep slope.
        const int back = sample == last && ends_narrow ? 2 : 1;
        const int run = layout.place(axis, key.level, sample + 1) -
                        layout.place(axis, key.level, std::max(sample - back, 0));
        along[i].before = i - back;
        if (run > 0)
            along[i].slope_per_code = static_cast<float>(info.step_m / (run * info.shape.spacing_m[axis]));
    }
    return along;
}

}  // namespace

Grid<std::int32_t> smooth_and_halve(const Grid<std::int32_t>& finer, int level, const TileLayout& layout,
                                    double spacing_codes) {
    Grid<std::int32_t> smoothed(layout.samples(level));
    std::vector<glm::ivec3> columns(smoothed.width());
    for (int x = 0; x < smoothed.width(); ++x) columns[x] = filter_taps(0, level, x, layout);
    // On a strip, a cell is no wider than the map.
    const int shortest_run = std::min({1 << level, layout.last_sample().x, layout.last_sample().y});
    const int dropped_bits = std::clamp(std::ilogb(spacing_codes * shortest_run), 8, 32) - 8;

    parallel_for(smoothed.height(), [&](int z) {
        const glm::ivec3 rows = filter_taps(1, level, z, layout);
        for (int x = 0; x < smoothed.width(); ++x) {
            const auto along = [&, taps = columns[x]](int row) {
                return std::int64_t{finer(taps[0], row) + 2 * finer(taps[1], row) + finer(taps[2], row)};
            };
            const std::int64_t sixteenths = along(rows[0]) + 2 * along(rows[1]) + along(rows[2]);
            const std::int64_t rounded =
                (sixteenths + (std::int64_t{8} << dropped_bits)) >> (dropped_bits + 4);
            smoothed(x, z) = static_cast<std::int32_t>(rounded << dropped_bits);
        }
    });
    return smoothed;
}

void differentiate(const SampleTile& heights, TileKey key, const TileLayout& layout, const WorldInfo& info,
                   SlopeTile& slopes) {
    constexpr float steepest = 60'000;  // Within a half float's range.
    const auto along_x = differences(0, key, layout, info);
    const auto along_z = differences(1, key, layout, info);
    for (int z = 0; z < gpu::tile_slopes; ++z) {
        for (int x = 0; x < gpu::tile_slopes; ++x) {
            const glm::vec2 rise(heights(x + 1, z) - heights(along_x[x].before, z),
                                 heights(x, z + 1) - heights(x, along_z[z].before));
            const glm::vec2 slope = rise * glm::vec2(along_x[x].slope_per_code, along_z[z].slope_per_code);
            slopes[z * gpu::tile_slopes + x] = glm::packHalf2x16(glm::clamp(slope, -steepest, steepest));
        }
    }
}

}  // namespace talus
