#include "world/patch_table.hpp"

#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "base/vectorised.hpp"
#include "world/mesh_error.hpp"
#include "world/tile.hpp"

namespace talus {
namespace {

using gpu::PatchRecord;
using PatchTable = Band<PatchRecord>;

constexpr int patches_per_job = 64;

/// Calls `visit(first x, end x, z)` for stretches of the rows' patches, on all cores.
template <class Visit>
void for_each_stretch(const PatchTable& table, int first_row, int end_row, const Visit& visit) {
    const int stretches = (table.width() + patches_per_job - 1) / patches_per_job;
    parallel_for((end_row - first_row) * stretches, [&](int job) {
        const int x = job % stretches * patches_per_job;
        visit(x, std::min(x + patches_per_job, table.width()), first_row + job / stretches);
    });
}

/// No triangle between samples can be further from the surface than the whole range of codes.
int error_code(double error) {
    return static_cast<int>(std::ceil(std::min(error, 2.0 * max_code)));
}

/// Column by column at first, so that the loops over samples vectorise.
TALUS_VECTORISED void measure_finest(const Band<std::int32_t>& heights, int first_patch, int end_patch,
                                     int patch_row, PatchTable& table) {
    const int first_x = first_patch * gpu::patch_cells;
    const int first_z = patch_row * gpu::patch_cells;
    const int cells = std::min(end_patch * gpu::patch_cells, heights.width() - 1) - first_x;
    using Columns = std::array<std::int32_t, patches_per_job * gpu::patch_cells + 1>;
    Columns low{};
    std::copy_n(&heights(first_x, first_z), cells + 1, low.begin());
    Columns high = low;
    Columns twist{};
    for (int z = first_z; z < std::min(first_z + gpu::patch_cells, heights.height() - 1); ++z) {
        const std::int32_t* north = &heights(first_x, z);
        const std::int32_t* south = &heights(first_x, z + 1);
        for (int x = 0; x <= cells; ++x) {
            low[x] = std::min(low[x], south[x]);
            high[x] = std::max(high[x], south[x]);
        }
        for (int x = 0; x < cells; ++x)
            twist[x] = std::max(twist[x], std::abs(north[x] - north[x + 1] - south[x] + south[x + 1]));
    }
    for (int x = 0; x < cells; x += gpu::patch_cells) {
        const int last = std::min(x + gpu::patch_cells, cells);
        PatchRecord record{.low = low[last], .high = high[last]};
        for (int column = x; column < last; ++column) {
            record.low = std::min(record.low, low[column]);
            record.high = std::max(record.high, high[column]);
            record.own_error = std::max(record.own_error, twist[column]);
        }
        record.own_error = (record.own_error + 3) / 4;
        table(first_patch + x / gpu::patch_cells, patch_row) = record;
    }
}

/// Takes the bounds of the four children, and the errors of those and their eight edge neighbours.
void inherit(const PatchTable& finer, glm::ivec2 patch, PatchRecord& record) {
    record.low = max_code;
    record.high = -max_code;
    int error = 0;
    for (int dz = -1; dz <= 2; ++dz) {
        for (int dx = -1; dx <= 2; ++dx) {
            const int x = 2 * patch.x + dx;
            const int z = 2 * patch.y + dz;
            const bool beside_x = dx < 0 || dx > 1;
            const bool beside_z = dz < 0 || dz > 1;
            if ((beside_x && beside_z) || !finer.contains(x, z)) continue;
            const PatchRecord& other = finer(x, z);
            error = std::max({error, other.own_error, other.inherited_error});
            if (beside_x || beside_z) continue;
            record.low = std::min(record.low, other.low);
            record.high = std::max(record.high, other.high);
        }
    }
    // Strictly more, so that no rounding on the GPU can split a patch and leave its neighbour's parent whole.
    const double nested = std::ceil(error * (1.0 + gpu::morph_lead) * (1 + 1.0 / 1024));
    record.inherited_error = static_cast<int>(std::min<double>(nested, max_error_code));
}

PatchRecord measure_coarse(const TileLayout& layout, int level, glm::ivec2 patch,
                           std::span<const LevelBands> levels) {
    const LevelBands& reference = levels[std::max(level - reference_depth, 0)];
    const MeshError error = measure_mesh_error(layout, level, patch, {reference.heights, reference.patches});
    PatchRecord record{.own_error = error_code(error.own)};
    inherit(levels[level - 1].patches, patch, record);
    record.inherited_error = std::max(record.inherited_error, error_code(error.stitched));
    return record;
}

void add_reach(PatchTable& table, int level, int x, int z) {
    int low = max_code;
    int high = -max_code;
    int error = 0;
    for (int row = std::max(z - 1, 0); row <= std::min(z + 1, table.height() - 1); ++row) {
        for (const int column : {std::max(x - 1, 0), x, std::min(x + 1, table.width() - 1)}) {
            const PatchRecord& other = table(column, row);
            low = std::min(low, other.low);
            high = std::max(high, other.high);
            error = std::max(error, other.own_error);
        }
    }
    table(x, z).reach_low = low;
    table(x, z).reach_high = high;
    // Below the samples, stitched triangles miss by half of a cell's error, and children by a quarter.
    if (level == 0) table(x, z).inherited_error = (error + 1) / 2;
}

/// How many rows of a level's patches have all that they are measured from.
int measurable_rows(int level, std::span<const LevelBands> levels) {
    const LevelBands& bands = levels[level];
    if (level == 0)
        return bands.heights.end_row() == bands.heights.height()
                   ? bands.patches.height()
                   : std::max(bands.heights.end_row() - 1, 0) / gpu::patch_cells;
    // Row z inherits from the finer row 2 z + 2. That lies further south than all else that it looks at.
    const LevelBands& finer = levels[level - 1];
    return finer.finished_patch_rows == finer.patches.height()
               ? bands.patches.height()
               : std::max(finer.finished_patch_rows - 1, 0) / 2;
}

}  // namespace

void extend_patches(const TileLayout& layout, int level, std::span<LevelBands> levels) {
    LevelBands& bands = levels[level];
    PatchTable& table = bands.patches;
    const int first_row = table.end_row();
    const int end_row = measurable_rows(level, levels);
    table.extend_to(end_row);
    for_each_stretch(table, first_row, end_row, [&](int first_x, int end_x, int z) {
        if (level == 0) {
            measure_finest(bands.heights, first_x, end_x, z, table);
            return;
        }
        for (int x = first_x; x < end_x; ++x) table(x, z) = measure_coarse(layout, level, {x, z}, levels);
    });

    const int finished = end_row == table.height() ? end_row : std::max(end_row - 1, 0);
    for_each_stretch(table, bands.finished_patch_rows, finished, [&](int first_x, int end_x, int z) {
        for (int x = first_x; x < end_x; ++x) add_reach(table, level, x, z);
    });
    bands.finished_patch_rows = finished;
}

RowsInUse rows_in_use_by_patches(int level, std::span<const LevelBands> levels) {
    RowsInUse in_use{levels[level].patches.end_row() * gpu::patch_cells,
                     levels[level].finished_patch_rows - 1};
    for (int above = 1; above <= reference_depth && level + above < std::ssize(levels); ++above) {
        const int next_row = levels[level + above].patches.end_row();
        if (above == 1) in_use.patches = std::min(in_use.patches, 2 * next_row - 1);
        if (level > 0 && above < reference_depth) continue;
        // This level is the reference of that one, whose stitches reach one cell to the north.
        const int first_cell = next_row * gpu::patch_cells - 1;
        in_use.heights = std::min(in_use.heights, first_cell * (1 << above));
        if (level > 0) in_use.patches = std::min(in_use.patches, first_cell);
    }
    return in_use;
}

}  // namespace talus
