#include "terrain/model/patch_records.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "core/vectorised.hpp"

namespace talus {
namespace {

/// No triangle between samples can be further from the surface than the whole range of codes.
int error_code(double error) {
    return static_cast<int>(std::ceil(std::min(error, 2.0 * max_code)));
}

std::uint32_t quadrant_code_of(int error) {
    return (std::bit_cast<std::uint32_t>(static_cast<float>(error)) + 0xffff) >> 16;
}

/// What a child and its edge neighbours hand up.
int handed_up(const PatchTable& finer, glm::ivec2 child) {
    int error = 0;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {-1, 0}, {0, -1}, {1, 0}, {0, 1}}) {
        const glm::ivec2 at = child + step;
        if (finer.contains(at.x, at.y))
            error = std::max({error, finer(at.x, at.y).own_error, finer(at.x, at.y).inherited_error});
    }
    return static_cast<int>(std::min<double>(std::ceil(error * error_growth), max_error_code));
}

}  // namespace

/// Column by column at first, so that the loops over samples vectorise.
TALUS_VECTORISED void measure_finest(const std::int32_t* corner, std::ptrdiff_t stride, glm::ivec2 cells,
                                     PatchRecord* records) {
    constexpr int half = shader::halved_cells;
    using Columns = std::array<std::int32_t, max_finest_patches * shader::patch_cells + 1>;
    Columns low{};
    std::copy_n(corner, cells.x + 1, low.begin());
    Columns high = low;
    std::array<Columns, 2> twists{};  // Of the north half and the south.
    for (int z = 0; z < cells.y; ++z) {
        const std::int32_t* north = corner + z * stride;
        const std::int32_t* south = north + stride;
        Columns& twist = twists[z / half];
        for (int x = 0; x <= cells.x; ++x) {
            low[x] = std::min(low[x], south[x]);
            high[x] = std::max(high[x], south[x]);
        }
        for (int x = 0; x < cells.x; ++x)
            twist[x] = std::max(twist[x], std::abs(north[x] - north[x + 1] - south[x] + south[x + 1]));
    }
    for (int x = 0; x < cells.x; x += shader::patch_cells) {
        const int last = std::min(x + shader::patch_cells, cells.x);
        PatchRecord record{.low = low[last], .high = high[last]};
        for (int column = x; column < last; ++column) {
            record.low = std::min(record.low, low[column]);
            record.high = std::max(record.high, high[column]);
        }
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const std::int32_t* twist = &twists[quadrant / 2][x + quadrant % 2 * half];
            const int error = (std::max({twist[0], twist[1], twist[2], twist[3]}) + 3) / 4;
            record.own_error = std::max(record.own_error, error);
            set_quadrant_code(record, quadrant, quadrant_code_of(error));
        }
        records[x / shader::patch_cells] = record;
    }
}

void measure_finest(const Band<std::int32_t>& heights, int first_patch, int end_patch, int patch_row,
                    PatchTable& table) {
    const GridRect cells = GridRect{{first_patch, patch_row}, {end_patch, patch_row + 1}}
                               .scaled(shader::patch_cells)
                               .within(heights.size() - 1);
    measure_finest(&heights(cells.first.x, cells.first.y), heights.stride(), cells.size(),
                   &table(first_patch, patch_row));
}

PatchRecord measure_coarse(const TileLayout& layout, int level, glm::ivec2 patch, GridRect among,
                           const ErrorReference& reference, const PatchTable& finer) {
    const bool has_cells = !among.within(cells_measured({patch, patch + 1})).is_empty();
    const MeshError error =
        has_cells ? measure_mesh_error(layout, level, patch, among, reference) : MeshError();
    PatchRecord record{.low = max_code,
                       .high = -max_code,
                       .own_error = error_code(error.own),
                       .inherited_error = error_code(error.stitched)};
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const glm::ivec2 child = 2 * patch + glm::ivec2(quadrant & 1, quadrant >> 1);
        const int inherited = handed_up(finer, child);
        record.inherited_error = std::max(record.inherited_error, inherited);
        set_quadrant_code(record, quadrant,
                          quadrant_code_of(std::max(inherited, error_code(error.quadrants[quadrant]))));
        if (!finer.contains(child.x, child.y)) continue;
        record.low = std::min(record.low, finer(child.x, child.y).low);
        record.high = std::max(record.high, finer(child.x, child.y).high);
    }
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
