#include "world/patch_table.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "shared/surface.hlsli"
#include "world/mesh_error.hpp"

namespace talus {
namespace {

using gpu::PatchRecord;

template <class Visit>
void for_each_patch(const PatchTable& table, const Visit& visit) {
    parallel_for(table.height(), [&](int z) {
        for (int x = 0; x < table.width(); ++x) visit(x, z);
    });
}

/// No triangle between samples can be further from the surface than the whole range of codes.
int error_code(double error) {
    return static_cast<int>(std::ceil(std::min(error, 2.0 * max_code)));
}

PatchRecord finest_patch(const Grid<std::int32_t>& heights, glm::ivec2 patch) {
    const glm::ivec2 first = patch * gpu::patch_cells;
    const glm::ivec2 last = glm::min(first + gpu::patch_cells, heights.size() - 1);
    PatchRecord record{.low = max_code, .high = -max_code};
    int twist = 0;
    for (int z = first.y; z < last.y; ++z) {
        const std::int32_t* north = &heights(0, z);
        const std::int32_t* south = &heights(0, z + 1);
        for (int x = first.x; x <= last.x; ++x) {
            record.low = std::min({record.low, north[x], south[x]});
            record.high = std::max({record.high, north[x], south[x]});
        }
        for (int x = first.x; x < last.x; ++x)
            twist = std::max(twist, gpu::cell_twist({north[x], north[x + 1], south[x], south[x + 1]}));
    }
    record.own_error = error_code(twist / 4.0);
    return record;
}

/// Takes the bounds of the four children, and the errors of those and their eight edge neighbours.
void inherit(const PatchTable& finer, glm::ivec2 patch, PatchRecord& record) {
    record.low = max_code;
    record.high = -max_code;
    int error = 0;
    for (int dz = -1; dz <= 2; ++dz) {
        for (int dx = -1; dx <= 2; ++dx) {
            const glm::ivec2 at = patch * 2 + glm::ivec2(dx, dz);
            const bool beside_x = dx < 0 || dx > 1;
            const bool beside_z = dz < 0 || dz > 1;
            if ((beside_x && beside_z) || !finer.contains(at.x, at.y)) continue;
            const PatchRecord& other = finer(at.x, at.y);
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

void add_reach(PatchTable& table, int level) {
    for_each_patch(table, [&](int x, int z) {
        PatchRecord& record = table(x, z);
        record.reach_low = record.low;
        record.reach_high = record.high;
        for (int dz = -1; dz <= 1; ++dz) {
            for (int dx = -1; dx <= 1; ++dx) {
                const PatchRecord& other = table.clamped(x + dx, z + dz);
                record.reach_low = std::min(record.reach_low, other.low);
                record.reach_high = std::max(record.reach_high, other.high);
                // Below the samples, stitched triangles miss by half of a cell's error, and children by a
                // quarter.
                if (level == 0)
                    record.inherited_error = std::max(record.inherited_error, (other.own_error + 1) / 2);
            }
        }
    });
}

}  // namespace

std::vector<PatchTable> build_patch_tables(const TileLayout& layout,
                                           std::span<const Grid<std::int32_t>> heights) {
    std::vector<PatchTable> tables;
    for (int level = 0; level < layout.level_count(); ++level) {
        PatchTable& table = tables.emplace_back(layout.patches(level));
        const int reference_level = std::max(level - reference_depth, 0);
        const ErrorReference reference{heights[reference_level], tables[reference_level]};
        for_each_patch(table, [&](int x, int z) {
            PatchRecord& record = table(x, z);
            if (level == 0) {
                record = finest_patch(heights[0], {x, z});
                return;
            }
            const MeshError error = measure_mesh_error(layout, level, {x, z}, reference);
            inherit(tables[level - 1], {x, z}, record);
            record.own_error = error_code(error.own);
            record.inherited_error = std::max(record.inherited_error, error_code(error.stitched));
        });
        add_reach(table, level);
    }
    return tables;
}

std::vector<TileSummary> summarise_tiles(const TileLayout& layout, std::span<const PatchTable> tables) {
    std::vector<TileSummary> summaries(layout.tile_count());
    parallel_for(layout.tile_count(), [&](int index) {
        const TileKey key = layout.key(index);
        const PatchTable& table = tables[key.level];
        // The top patch stands in for the parent that it lacks.
        const PatchTable& parents = tables[std::min(key.level + 1, layout.level_count() - 1)];
        const glm::ivec2 first = key.position * gpu::tile_patches;
        const glm::ivec2 end = glm::min(first + gpu::tile_patches, table.size());
        for (int z = first.y; z < end.y; ++z) {
            for (int x = first.x; x < end.x; ++x) {
                summaries[index].add_patch(table(x, z));
                summaries[index].add_parent(parents(x / 2, z / 2));
            }
        }
    });
    return summaries;
}

}  // namespace talus
