#pragma once

#include <map>

#include "io/raster/import/mosaic.hpp"

namespace talus {

/// By the x and y of their names.
using TileGrid = std::map<std::pair<int, int>, const Piece*>;

struct Seams {
    bool y_follows_rows =
        true;  ///< The tile with the next y goes on from a tile's last row, not from its first.
    int overlap_samples = 0;
    bool are_broken = false;  ///< Heights jump from tile to tile even so.
};

/// What the settings say, or else what makes the edges of a few neighbours meet best.
Seams measure_seams(const TileGrid& grid, const ImportSettings& settings, const ProgressCallback& progress);

}  // namespace talus
