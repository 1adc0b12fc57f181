#pragma once

#include <ogr_spatialref.h>

#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/raster.hpp"

namespace talus {

/// Heights that have no unit yet get that of the system's heights, or else its foot.
void take_coordinate_system(const OGRSpatialReference& reference, RasterFacts& facts);

/// For a raster with no coordinate system, whose axes are in this unit. Does nothing unless that is a length.
void take_local_system(const std::string& unit, RasterFacts& facts);

/// For a file whose .aux.xml and .prj GDAL does not find. Keep a `GdalMessages` while calling it.
void read_side_files(const SourceFile& file, RasterFacts& facts);

/// Gives a square picture whose path ends in ZOOM/X/Y, or ZOOM-X-Y, the place of that tile of a web map.
void place_web_tile(const SourceFile& file, RasterFacts& facts);

}  // namespace talus
