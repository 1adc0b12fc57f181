#include "io/raster/import/web_tile.hpp"

#include <bit>
#include <numbers>

#include <cpl_string.h>
#include <fmt/core.h>
#include <ogr_spatialref.h>

#include "io/raster/import/placement.hpp"

namespace talus {

void place_web_tile(const SourceFile& file, RasterFacts& facts) {
    constexpr int max_zoom = 24;
    constexpr int web_mercator_epsg = 3857;
    // A tile for dense screens ends in @2x.
    const std::string path =
        fmt::format("{}/{}", CPLGetPath(file.gdal_path.c_str()), file.stem.substr(0, file.stem.find('@')));
    const CPLStringList words(CSLTokenizeString2(path.c_str(), "/-_", 0));
    std::array<GIntBig, 3> numbers{};
    // Other sizes, such as 260, have a border that belongs to the neighbours.
    const bool is_plain_tile =
        facts.size.x == facts.size.y && std::has_single_bit(static_cast<unsigned>(facts.size.x));
    if (words.size() < 3 || !is_plain_tile) return;
    for (int i = 0; i < 3; ++i) {
        const char* word = words[words.size() - 3 + i];
        if (CPLGetValueType(word) != CPL_VALUE_INTEGER) return;
        numbers[i] = CPLAtoGIntBig(word);
    }
    const auto [zoom, x, y] = numbers;
    if (zoom > max_zoom || std::max(x, y) >= GIntBig{1} << zoom) return;

    const double half_world_m = std::numbers::pi * SRS_WGS84_SEMIMAJOR;
    const double tile_m = 2 * half_world_m / std::exp2(zoom);
    const double step_m = tile_m / facts.size.x;
    facts.transform = {static_cast<double>(x) * tile_m - half_world_m, step_m, 0,
                       half_world_m - static_cast<double>(y) * tile_m, 0,      -step_m};
    OGRSpatialReference reference;
    reference.importFromEPSG(web_mercator_epsg);
    facts.crs_wkt = wkt_of(reference);
    facts.notes.push_back(fmt::format(
        "taking '{}' as the web map tile {}/{}/{} (--spacing changes its scale)", file.name, zoom, x, y));
}

}  // namespace talus
