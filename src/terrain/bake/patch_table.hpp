#pragma once

#include <span>

#include "core/jobs.hpp"
#include "terrain/bake/level_bands.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// Works out the bounds and errors of every further row of a level's patches that the heights so far allow.
/// Call it for the finer levels first. A row is finished only once the heights of the row after it are there.
void extend_patches(const Jobs& jobs, const TileLayout& layout, int level, std::span<LevelBands> levels);

/// The first rows of a level that patches still to come, of any level, will look at.
struct RowsInUse {
    int heights;
    int patches;
};
RowsInUse rows_in_use_by_patches(int level, std::span<const LevelBands> levels);

}  // namespace talus
