#pragma once

#include <span>

#include "core/jobs.hpp"
#include "terrain/model/band.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// What is held of one level while a world is built.
struct LevelBands {
    Band<std::int32_t> heights;
    Band<std::int32_t> smoothed;  ///< Level 0 has none: its heights do not alias.
    Band<shader::PatchRecord> patches;
    int finished_patch_rows = 0;  ///< The rows after these lack their reach.
    int written_tile_rows = 0;
};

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
