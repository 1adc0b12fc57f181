#pragma once

#include "io/raster/import/read_log.hpp"
#include "talus/load_materials.hpp"

namespace talus {

/// With its corner pixels at the map's corner samples. Keep a `GdalMessages` while calling it.
Bitmap8 read_color_map(const std::filesystem::path& path, const MapFrame& map, ReadLog log);

}  // namespace talus
