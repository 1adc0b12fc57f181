#pragma once

#include <cstdint>

#include "shared/tile.hlsli"
#include "terrain/model/band.hpp"

namespace talus {

/// What is held of one level while a world is built.
struct LevelBands {
    Band<std::int32_t> heights;
    Band<std::int32_t> smoothed;  ///< Level 0 has none: its heights do not alias.
    Band<shader::PatchRecord> patches;
    int finished_patch_rows = 0;  ///< The rows after these lack their reach.
    int written_tile_rows = 0;
};

}  // namespace talus
