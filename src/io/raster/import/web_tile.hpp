#pragma once

#include "io/raster/import/raster.hpp"
#include "io/raster/import/source_files.hpp"

namespace talus {

/// Gives a square picture whose path ends in ZOOM/X/Y, or ZOOM-X-Y, the place of that tile of a web map.
void place_web_tile(const SourceFile& file, RasterFacts& facts);

}  // namespace talus
