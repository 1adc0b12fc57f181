#include "terrain/bake/patch_table.hpp"

#include "terrain/model/patch_records.hpp"

namespace talus {
namespace {

constexpr int patches_per_job = max_finest_patches;

/// Calls `visit(first x, end x, z)` for stretches of the rows' patches, on all cores.
template <class Visit>
void for_each_stretch(const Jobs& jobs, const PatchTable& table, int first_row, int end_row,
                      const Visit& visit) {
    const int stretches = (table.width() + patches_per_job - 1) / patches_per_job;
    parallel_for(jobs, (end_row - first_row) * stretches, [&](int job) {
        const int x = job % stretches * patches_per_job;
        visit(x, std::min(x + patches_per_job, table.width()), first_row + job / stretches);
    });
}

/// How many rows of a level's patches have all that they are measured from.
int measurable_rows(int level, std::span<const LevelBands> levels) {
    const LevelBands& bands = levels[level];
    if (level == 0)
        return bands.heights.end_row() == bands.heights.height()
                   ? bands.patches.height()
                   : std::max(bands.heights.end_row() - 1, 0) / shader::patch_cells;
    // Row z inherits from the finer row 2 z + 2. That lies further south than all else that it looks at.
    const LevelBands& finer = levels[level - 1];
    return finer.finished_patch_rows == finer.patches.height()
               ? bands.patches.height()
               : std::max(finer.finished_patch_rows - 1, 0) / 2;
}

}  // namespace

void extend_patches(const Jobs& jobs, const TileLayout& layout, int level, std::span<LevelBands> levels) {
    LevelBands& bands = levels[level];
    PatchTable& table = bands.patches;
    const int first_row = table.end_row();
    const int end_row = measurable_rows(level, levels);
    table.extend_to(end_row);
    for_each_stretch(jobs, table, first_row, end_row, [&](int first_x, int end_x, int z) {
        if (level == 0) {
            measure_finest(bands.heights, first_x, end_x, z, table);
            return;
        }
        const LevelBands& reference = levels[std::max(level - reference_depth, 0)];
        for (int x = first_x; x < end_x; ++x)
            table(x, z) = measure_coarse(layout, level, {x, z}, cells_measured({{x, z}, {x + 1, z + 1}}),
                                         {reference.heights, reference.patches}, levels[level - 1].patches);
    });

    const int finished = end_row == table.height() ? end_row : std::max(end_row - 1, 0);
    for_each_stretch(jobs, table, bands.finished_patch_rows, finished, [&](int first_x, int end_x, int z) {
        for (int x = first_x; x < end_x; ++x) add_reach(table, level, x, z);
    });
    bands.finished_patch_rows = finished;
}

RowsInUse rows_in_use_by_patches(int level, std::span<const LevelBands> levels) {
    RowsInUse in_use{levels[level].patches.end_row() * shader::patch_cells,
                     levels[level].finished_patch_rows - 1};
    for (int above = 1; above <= reference_depth && level + above < std::ssize(levels); ++above) {
        const int next_row = levels[level + above].patches.end_row();
        if (above == 1) in_use.patches = std::min(in_use.patches, 2 * next_row - 1);
        if (level > 0 && above < reference_depth) continue;
        // This level is the reference of that one, whose stitches reach one cell to the north.
        const int first_cell = next_row * shader::patch_cells - 1;
        in_use.heights = std::min(in_use.heights, first_cell * (1 << above));
        if (level > 0) in_use.patches = std::min(in_use.patches, first_cell);
    }
    return in_use;
}

}  // namespace talus
