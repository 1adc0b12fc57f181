#include <bit>
#include <numbers>

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/core.h>
#include <ogr_spatialref.h>

#include "core/text.hpp"
#include "io/raster/import/formats/height_band.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/place/placement.hpp"

namespace talus {
namespace {

/// Where GDAL's tools keep what a format has no room for.
void read_aux_xml(const std::string& path, RasterFacts& facts) {
    if (!vsi_file_exists(path)) return;
    facts.side_paths.push_back(path);
    const CPLXMLTreeCloser tree(CPLParseXMLFile(path.c_str()));
    const auto text = [&](const char* key, const char* otherwise) {
        return CPLGetXMLValue(tree.get(), fmt::format("=PAMDataset.{}", key).c_str(), otherwise);
    };
    if (const char* no_data = text("PAMRasterBand.NoDataValue", nullptr)) facts.no_data = CPLAtof(no_data);
    facts.scale = {CPLAtof(text("PAMRasterBand.Offset", "0")), CPLAtof(text("PAMRasterBand.Scale", "1"))};
    if (const char* unit = text("PAMRasterBand.UnitType", nullptr)) facts.unit = unit;
    OGRSpatialReference reference;
    if (reference.SetFromUserInput(text("SRS", ""),
                                   OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) == OGRERR_NONE)
        take_coordinate_system(reference, facts);
}

void read_prj_beside(const SourceFile& file, RasterFacts& facts) {
    constexpr int max_lines = 1000;
    constexpr int max_line_bytes = 100'000;
    constexpr std::string_view gzip = "/vsigzip/";
    const std::string packed = file.gdal_path.substr(file.gdal_path.starts_with(gzip) ? gzip.size() : 0);
    const std::string base = fmt::format("{}/{}", CPLGetPath(packed.c_str()), file.stem);
    for (const std::string& path : {base + ".prj", base + ".PRJ", fmt::format("{}{}.prj.gz", gzip, base)}) {
        if (!vsi_file_exists(path)) continue;
        facts.side_paths.push_back(path);
        CPLStringList lines(CSLLoad2(path.c_str(), max_lines, max_line_bytes, nullptr));
        OGRSpatialReference reference;
        if (lines.empty()) continue;
        const std::string first(without_bom(lines[0]));
        lines.Assign(CSLRemoveStrings(lines.StealList(), 0, 1, nullptr)).InsertString(0, first.c_str());
        if (reference.importFromESRI(lines.List()) != OGRERR_NONE) continue;
        take_coordinate_system(reference, facts);
        facts.prj_path = path;
        return;
    }
}

}  // namespace

void take_coordinate_system(const OGRSpatialReference& reference, RasterFacts& facts) {
    facts.crs_wkt = wkt_of(reference);
    if (facts.unit.empty()) facts.unit = vertical_unit_of(&reference);
    if (!facts.unit.empty()) return;
    facts.unit = foot_of_layout(reference);
    facts.has_unit_of_layout = !facts.unit.empty();
}

void take_local_system(const std::string& unit, RasterFacts& facts) {
    const std::optional<double> unit_m = metres_per_unit(unit);
    if (!unit_m || !facts.crs_wkt.empty()) return;
    OGRSpatialReference local;
    local.SetLocalCS("Local");
    local.SetLinearUnits(unit.c_str(), *unit_m);
    take_coordinate_system(local, facts);
}

void read_side_files(const SourceFile& file, RasterFacts& facts) {
    read_aux_xml(file.gdal_path + ".aux.xml", facts);
    if (facts.crs_wkt.empty()) read_prj_beside(file, facts);
}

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
