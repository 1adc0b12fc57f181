#pragma once

#include "io/raster/import/raster.hpp"
#include "io/raster/import/source_files.hpp"
#include "talus/import.hpp"

namespace talus {

bool has_raw_extension(const SourceFile& file);

/// A file with no header, through GDAL's raw bands. What the settings leave open is worked out from the
/// file's extension and length.
std::unique_ptr<Raster> open_raw(const SourceFile& file, const ImportSettings& settings);

}  // namespace talus
