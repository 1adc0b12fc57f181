#pragma once

#include "io/raster/import/raster.hpp"
#include "io/raster/import/source_files.hpp"

namespace talus {

/// Channel Y or R of the file's first part, or its only channel, over its data window.
std::unique_ptr<Raster> open_exr(const SourceFile& file);

}  // namespace talus
