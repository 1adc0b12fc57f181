#pragma once

#include <vector>

#include "formats/raster.hpp"

namespace talus {

/// Several files as one raster, through a VRT in memory. Fails unless every sample of every file has a place
/// of its own in it. `no_data`, if given, stands in for the value that each file declares.
Raster open_mosaic(const std::vector<std::filesystem::path>& paths, std::optional<double> no_data);

}  // namespace talus
