#include "terrain/edit/tables_update.hpp"

#include "terrain/material/light_page.hpp"
#include "terrain/model/halving.hpp"
#include "terrain/model/slopes.hpp"

namespace talus {
namespace {

/// The places of the next level whose [1 2 1] filter reads any of these.
GridRect filtered_above(GridRect finer, glm::ivec2 coarse_size) {
    return GridRect{finer.first / 2, finer.end / 2 + 1}.within(coarse_size);
}

void outdate_light(Draft& draft, int level, GridRect samples) {
    for (int below = 0; below <= std::min(level, light_levels_looked); ++below)
        if (level - below <= draft.layout().base_level())
            draft.for_each_tile(level - below, samples.grown(light_cells_looked + 1).scaled(1 << below), 0,
                                [&](TileEdits& tile) { tile.light = draft.revision(); });
}

void outdate_slopes(Draft& draft, int level, GridRect samples) {
    // The border is for the smoothed heights.
    draft.for_each_tile(level, samples, shader::tile_border,
                        [&](TileEdits& tile) { tile.slopes = draft.revision(); });
}

}  // namespace

void update_heights(Draft& draft, Surroundings& heights, GridRect changed) {
    const TileLayout& layout = draft.layout();
    for (int level = 0; !changed.is_empty(); ++level) {
        draft.for_each_tile(level, changed, shader::tile_border,
                            [&](TileEdits& tile) { tile.heights = draft.revision(); });
        outdate_light(draft, level, changed);
        if (level == layout.root().level) break;

        const glm::bvec2 has_last = glm::equal(changed.end, layout.samples(level));
        changed = {(changed.first + 1) / 2,
                   glm::mix((changed.end + 1) / 2, layout.samples(level + 1), has_last)};
        if (changed.is_empty()) break;
        halve(heights[level], changed, heights[level + 1]);
        draft.write(draft.level(level + 1).heights, heights[level + 1], changed);
    }
}

void update_slopes(Draft& draft, const Band<std::int32_t>& heights, GridRect changed) {
    const TileLayout& layout = draft.layout();
    const WorldInfo& info = draft.world().info();
    const double spacing_steps = std::min(info.shape.spacing_m.x, info.shape.spacing_m.y) / info.step_m;
    Band<std::int32_t> smoothed;
    for (int level = 0; level < layout.level_count(); ++level) {
        if (level > 0) changed = filtered_above(changed, layout.samples(level));
        constexpr int side = decltype(LevelEdits::slopes)::side;
        // Whole blocks, since the file has no slopes to fill the rest with.
        Band<std::uint32_t> slopes(layout.samples(level),
                                   changed.grown(slope_reach).squares(side).scaled(side));
        // Level 0's heights do not alias, and serve as they are.
        if (level > 0) {
            const Band<std::int32_t> finer =
                std::exchange(smoothed, draft.smoothed(level, slopes.held().grown(slope_reach)));
            smooth_and_halve(level == 1 ? heights : finer, level, changed, layout, spacing_steps, smoothed);
            draft.write(draft.level(level).smoothed, smoothed, changed);
        }
        differentiate(level == 0 ? heights : smoothed, level, layout, info, slopes);
        draft.write(draft.level(level).slopes, slopes, slopes.held());
        outdate_slopes(draft, level, changed);
    }
}

void update_holes(Draft& draft, GridRect changed) {
    const TileLayout& layout = draft.layout();
    GridRect cells = GridRect{changed.first - 1, changed.end}.within(layout.cells(0));
    Band<std::uint8_t> finer = draft.flags(cells.grown(1));
    for (int level = 0; level < layout.level_count(); ++level, cells = cells.squares(2)) {
        // Its blocks are of an even side, so they hold all that lies under the next level's cells.
        Band<std::uint8_t> holes = draft.holes(level, cells);
        (level == 0 ? find_holes : halve_holes)(finer, cells, holes);
        draft.write(draft.level(level).holes, holes, cells);
        outdate_slopes(draft, level, cells);
        finer = std::move(holes);
    }
}

void update_decals(Draft& draft, int plane, Band<glm::u8vec4> texels, GridRect changed) {
    const TileLayout& layout = draft.layout();
    for (int level = 0;; ++level) {
        draft.for_each_tile(level, changed, 0,
                            [&](TileEdits& tile) { tile.decals[plane] = draft.revision(); });
        if (level == layout.base_level()) break;
        changed = filtered_above(changed, layout.samples(level + 1));
        const Band<glm::u8vec4> finer =
            std::exchange(texels, draft.decals(plane, level + 1, changed.grown(2)));
        halve(finer, changed, texels);
        draft.write(draft.level(level + 1).decals[plane], texels, changed);
    }
}

}  // namespace talus
