#pragma once

#include <string>

namespace talus {

/// Whether this is an interlaced 16-bit PNG, and this GDAL is one that gives their samples with the bytes
/// swapped, as 3.6 does.
bool gdal_swaps_samples_of(const std::string& gdal_path);

}  // namespace talus
