#pragma once

#include <filesystem>

#include <gdal.h>

namespace talus {

/// Fails if a VRT names a file that is missing or that GDAL would misread. GDAL itself finds out only on
/// reaching it, or gives zeros.
void check_vrt_sources(const std::filesystem::path& path);

/// Makes the samples that no source covers NaN when they are read as doubles, whatever the band's type.
/// The VRT's own file is not changed.
void read_gaps_as_nan(GDALDatasetH vrt);

}  // namespace talus
