#pragma once

#include "io/raster/import/raster.hpp"
#include "io/raster/import/source_files.hpp"

namespace talus {

/// A table with a row of x, y and height for each sample of a grid, in any order. Samples that it leaves out
/// are voids. Keep a `GdalMessages` while calling it.
std::unique_ptr<Raster> open_point_grid(const SourceFile& file);

}  // namespace talus
