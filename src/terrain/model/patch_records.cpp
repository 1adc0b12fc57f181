#include "terrain/model/patch_records.hpp"

#include <array>
#include <cmath>

#include "core/vectorised.hpp"

namespace talus {
namespace {

/// No triangle between samples can be further from the surface than the whole range of codes.
int error_code(double error) {
    return static_cast<int>(std::ceil(std::min(error, 2.0 * max_code)));
}

/// The bounds of a patch's four children, and what it inherits from those and their eight edge neighbours.
PatchRecord inherit(const PatchTable& finer, glm::ivec2 patch) {
    PatchRecord record{.low = max_code, .high = -max_code};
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
    const double nested = std::ceil(error * (1.0 + shader::morph_lead) * (1 + 1.0 / 1024));
    record.inherited_error = static_cast<int>(std::min<double>(nested, max_error_code));
    return record;
}

}  // namespace

/// Column by column at first, so that the loops over samples vectorise.
TALUS_VECTORISED void measure_finest(const Band<std::int32_t>& heights, int first_patch, int end_patch,
                                     int patch_row, PatchTable& table) {
    const int first_x = first_patch * shader::patch_cells;
    const int first_z = patch_row * shader::patch_cells;
    const int cells = std::min(end_patch * shader::patch_cells, heights.width() - 1) - first_x;
    using Columns = std::array<std::int32_t, max_finest_patches * shader::patch_cells + 1>;
    Columns low{};
    std::copy_n(&heights(first_x, first_z), cells + 1, low.begin());
    Columns high = low;
    Columns twist{};
    for (int z = first_z; z < std::min(first_z + shader::patch_cells, heights.height() - 1); ++z) {
        const std::int32_t* north = &heights(first_x, z);
        const std::int32_t* south = &heights(first_x, z + 1);
        for (int x = 0; x <= cells; ++x) {
            low[x] = std::min(low[x], south[x]);
            high[x] = std::max(high[x], south[x]);
        }
        for (int x = 0; x < cells; ++x)
            twist[x] = std::max(twist[x], std::abs(north[x] - north[x + 1] - south[x] + south[x + 1]));
    }
    for (int x = 0; x < cells; x += shader::patch_cells) {
        const int last = std::min(x + shader::patch_cells, cells);
        PatchRecord record{.low = low[last], .high = high[last]};
        for (int column = x; column < last; ++column) {
            record.low = std::min(record.low, low[column]);
            record.high = std::max(record.high, high[column]);
            record.own_error = std::max(record.own_error, twist[column]);
        }
        record.own_error = (record.own_error + 3) / 4;
        table(first_patch + x / shader::patch_cells, patch_row) = record;
    }
}

PatchRecord measure_coarse(const TileLayout& layout, int level, glm::ivec2 patch, GridRect among,
                           const ErrorReference& reference, const PatchTable& finer) {
    const bool has_cells = !among.within(cells_measured({patch, patch + 1})).is_empty();
    const MeshError error =
        has_cells ? measure_mesh_error(layout, level, patch, among, reference) : MeshError();
    PatchRecord record = inherit(finer, patch);
    record.own_error = error_code(error.own);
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

void summarise(const TileLayout& layout, TileKey key, const PatchTable& table,
               const std::function<TileSummary&(TileKey)>& summary_of) {
    constexpr int half = shader::tile_patches / 2;
    const auto set_parents = [&](TileKey child, const TileSummary& from) {
        TileSummary& to = summary_of(child);
        to.parent_error = from.parent_error;
        to.parent_reach_low = from.parent_reach_low;
        to.parent_reach_high = from.parent_reach_high;
    };
    TileSummary whole;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const glm::ivec2 first = key.child(quadrant).position * half;
        const GridRect patches = GridRect{first, first + half}.within(table.size());
        if (patches.is_empty()) continue;
        TileSummary part = {whole.low, whole.high, whole.error};
        patches.for_each([&](glm::ivec2 at) {
            part.add_patch(table(at.x, at.y));
            part.add_parent(table(at.x, at.y));
        });
        whole = part;
        if (key.level > 0) set_parents(key.child(quadrant), part);
    }
    // The top patch stands in for the parent that it lacks.
    if (key.level == layout.root().level) set_parents(key, whole);
    TileSummary& own = summary_of(key);
    own.low = whole.low;
    own.high = whole.high;
    own.error = whole.error;
}

}  // namespace talus
