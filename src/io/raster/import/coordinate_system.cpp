#include "io/raster/import/coordinate_system.hpp"

#include <cpl_string.h>
#include <fmt/core.h>

#include "io/raster/import/height_band.hpp"
#include "io/raster/import/placement.hpp"

namespace talus {

void take_coordinate_system(const OGRSpatialReference& reference, RasterFacts& facts) {
    facts.crs_wkt = wkt_of(reference);
    if (facts.unit.empty()) facts.unit = vertical_unit_of(&reference);
    if (!facts.unit.empty()) return;
    facts.unit = foot_of_layout(reference);
    facts.has_unit_of_layout = !facts.unit.empty();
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
        if (lines.empty() || reference.importFromESRI(lines.List()) != OGRERR_NONE) continue;
        take_coordinate_system(reference, facts);
        facts.prj_path = path;
        return;
    }
}

}  // namespace talus
