#pragma once

// What a patch's record is made from. A bake sweeps these rules over the map, and an edit over its rectangle.

#include <functional>

#include "terrain/model/mesh_error.hpp"
#include "terrain/model/tile.hpp"

namespace talus {

using shader::PatchRecord;
using PatchTable = Band<PatchRecord>;

inline constexpr int max_finest_patches = 64;

/// From a level's errors to the next's. It is strictly more than morphing needs, so that no rounding on the
/// GPU can split a patch and leave its neighbour's parent whole.
inline constexpr double error_growth = (1.0 + shader::morph_lead) * (1 + 1.0 / 1024);

/// Up to `max_finest_patches` of a row at level 0, from the samples at the corners of its cells. They then
/// lack their reach.
void measure_finest(const std::int32_t* corner, std::ptrdiff_t stride, glm::ivec2 cells,
                    PatchRecord* records);
void measure_finest(const Band<std::int32_t>& heights, int first_patch, int end_patch, int patch_row,
                    PatchTable& table);

/// Above level 0: the cells that the errors of some patches depend on. Stitches lie just outside a patch.
inline GridRect cells_measured(GridRect patches) {
    return patches.scaled(shader::patch_cells).grown(1);
}

/// Above level 0: all but the reach, as far as the cells in `among` and the finer level tell.
PatchRecord measure_coarse(const TileLayout& layout, int level, glm::ivec2 patch, GridRect among,
                           const ErrorReference& reference, const PatchTable& finer);

/// From the 3x3 patches around it.
void add_reach(PatchTable& table, int level, int x, int z);

/// Sets the fields of a tile's summary that come from its own patches, and those of its children's that come
/// from their parents. So different tiles may do this at the same time.
void summarise(const TileLayout& layout, TileKey key, const PatchTable& table,
               const std::function<TileSummary&(TileKey)>& summary_of);

}  // namespace talus
