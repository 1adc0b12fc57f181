#include "world/pyramid.hpp"

#include <cmath>

#include "base/failure.hpp"
#include "base/parallel.hpp"
#include "world/patch_table.hpp"
#include "world/slopes.hpp"
#include "world/void_fill.hpp"

namespace talus {
namespace {

/// Halves the step until it is under a millimetre, which changes no height and leaves room for filled
/// voids and for bounds below the sample spacing. Returns the number of voids.
std::uint64_t refine_codes(HeightGrid& grid) {
    if (!std::isfinite(grid.offset_m) || !std::isnormal(grid.step_m) || grid.step_m < 0)
        fail("a height step of {} m with an offset of {} m is meaningless; the step must be positive",
             grid.step_m, grid.offset_m);
    std::int32_t low = std::numeric_limits<std::int32_t>::max();
    std::int32_t high = HeightGrid::void_code;
    std::uint64_t void_count = 0;
    for (const std::int32_t code : grid.codes) {
        const bool is_void = code == HeightGrid::void_code;
        void_count += is_void ? 1 : 0;
        low = std::min(low, is_void ? low : code);
        high = std::max(high, code);
    }
    if (void_count == grid.codes.size()) fail("every sample is a void; check the map and its no-data value");
    for (const std::int32_t code : {low, high})
        if (std::abs(grid.offset_m + grid.step_m * code) > max_height_m)
            fail("the map has heights beyond {} m of zero; rescale it, or declare them as no-data",
                 max_height_m);

    int shift = 0;
    while (std::ldexp(grid.step_m, -shift) > fine_step_m) ++shift;
    // Codes far from zero are moved there, and the offset takes up the difference.
    const auto fits = [&](double base) {
        return std::ldexp(std::max(high - base, base - low), shift) <= max_code;
    };
    const std::int64_t base = fits(0) ? 0 : (std::int64_t{low} + high) / 2;
    if (!fits(static_cast<double>(base)))
        fail("the heights span more than {} steps of {} m; store them as floats", 2 * max_code, grid.step_m);
    grid.offset_m += grid.step_m * static_cast<double>(base);
    grid.step_m = std::ldexp(grid.step_m, -shift);
    for (std::int32_t& code : grid.codes)
        if (code != HeightGrid::void_code)
            code = static_cast<std::int32_t>((code - base) << std::min(shift, 31));
    return void_count;
}

Grid<std::int32_t> every_second_sample(const Grid<std::int32_t>& finer, glm::ivec2 size) {
    Grid<std::int32_t> coarse(size);
    parallel_for(size.y, [&](int z) {
        for (int x = 0; x < size.x; ++x) coarse(x, z) = finer.clamped(2 * x, 2 * z);
    });
    return coarse;
}

class Pyramid final : public TileSource {
public:
    explicit Pyramid(HeightGrid grid) {
        const std::uint64_t void_count = refine_codes(grid);
        const TileLayout layout({grid.shape.width, grid.shape.height});
        heights_.emplace_back(layout.samples(0), std::move(grid.codes));
        if (void_count > 0) fill_voids(heights_[0]);

        const double spacing_codes = std::min(grid.shape.spacing_m.x, grid.shape.spacing_m.y) / grid.step_m;
        smoothed_.resize(layout.level_count());
        for (int level = 1; level < layout.level_count(); ++level) {
            heights_.push_back(every_second_sample(heights_.back(), layout.samples(level)));
            smoothed_[level] = smooth_and_halve(level == 1 ? heights_[0] : smoothed_[level - 1], level,
                                                layout, spacing_codes);
        }
        patches_ = build_patch_tables(layout, heights_);
        // A sample can be counted twice, if it was filled and then made a void again.
        const std::uint64_t filled_count =
            std::min<std::uint64_t>(void_count + grid.filled_count, grid.shape.sample_count() - 1);
        index_ = {grid.shape, grid.offset_m, grid.step_m, filled_count, summarise_tiles(layout, patches_)};
    }

    const WorldIndex& index() const override { return index_; }

    void read_heights(TileKey key, HeightTile& tile) const override {
        tile.samples.cut_from(heights_[key.level], key.position * gpu::tile_cells);
        const glm::ivec2 first = key.position * gpu::tile_patches;
        for (int z = 0; z < gpu::tile_patches; ++z)
            for (int x = 0; x < gpu::tile_patches; ++x)
                tile.patches[z * gpu::tile_patches + x] =
                    patches_[key.level].clamped(first.x + x, first.y + z);
    }

    void read_smoothed(TileKey key, SampleTile& tile) const override {
        tile.cut_from(smoothed_[key.level], key.position * gpu::tile_cells);
    }

    void verify() const override {}  // Nothing is stored.

private:
    WorldIndex index_;
    std::vector<Grid<std::int32_t>> heights_;
    std::vector<Grid<std::int32_t>> smoothed_;  // Level 0 is empty: its heights do not alias.
    std::vector<PatchTable> patches_;
};

}  // namespace

std::unique_ptr<TileSource> build_pyramid(HeightGrid grid) {
    value_or_fail(validate(grid.shape));
    if (grid.codes.size() != grid.shape.sample_count())
        fail("a map of {}x{} needs {} heights, but {} were given", grid.shape.width, grid.shape.height,
             grid.shape.sample_count(), grid.codes.size());
    return std::make_unique<Pyramid>(std::move(grid));
}

}  // namespace talus
