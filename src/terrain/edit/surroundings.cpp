#include "terrain/edit/surroundings.hpp"

#include "terrain/model/patch_records.hpp"
#include "terrain/model/slopes.hpp"

namespace talus {

GridRect cells_touched(const TileLayout& layout, int level, GridRect samples) {
    return GridRect{samples.first - 1, samples.end}.within(layout.cells(0)).squares(1 << level);
}

GridRect patches_touched(const TileLayout& layout, int level, GridRect samples) {
    return cells_touched(layout, level, samples)
        .grown(level > 0 ? 1 : 0)
        .squares(shader::patch_cells)
        .within(layout.patches(level));
}

GridRect reference_samples(int level, GridRect cells) {
    const GridRect under = cells.scaled(1 << std::min(level, reference_depth));
    return {under.first, under.end + 1};
}

Surroundings::Surroundings(const Draft& draft, GridRect samples) {
    const TileLayout& layout = draft.layout();
    std::vector<GridRect> needed(layout.level_count());
    constexpr int side = decltype(LevelEdits::slopes)::side;
    needed[0] = samples.grown(slope_reach).squares(side).scaled(side).grown(slope_reach);
    for (int level = 0; level < layout.level_count(); ++level) {
        const GridRect touched = cells_touched(layout, level, samples);
        needed[level] = needed[level].joined(touched.grown(2));
        const bool is_sparse = level > 0 && touched.count() <= shader::patch_cells * shader::patch_cells;
        const GridRect cells = is_sparse ? touched : cells_measured(patches_touched(layout, level, samples));
        measured_.push_back({cells, is_sparse});
        GridRect& reference = needed[std::max(level - reference_depth, 0)];
        reference = reference.joined(reference_samples(level, cells));
    }
    for (int level = 0; level < layout.level_count(); ++level) {
        levels_.push_back(draft.heights(level, needed[level]));
        if (!measured_[level].is_sparse) continue;
        const Band<std::int32_t>& reference = levels_[std::max(level - reference_depth, 0)];
        Band<std::int32_t>& earlier =
            measured_[level].earlier_reference = {reference.size(), reference_samples(level, cells(level))};
        earlier.copy_from(reference, earlier.held());
    }
}

}  // namespace talus
