#include "formats/vrt.hpp"

#include <cmath>
#include <set>
#include <vector>

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include "base/failure.hpp"
#include "formats/gdal_messages.hpp"
#include "formats/height_coding.hpp"
#include "formats/interlaced_png.hpp"

namespace talus {
namespace {

/// GDAL's own list of a dataset's files leaves out those that are missing.
std::vector<std::string> named_sources(const std::filesystem::path& vrt) {
    const CPLXMLTreeCloser tree(CPLParseXMLFile(vrt.string().c_str()));
    if (!tree) fail_damaged(vrt.string());
    std::error_code ignored;
    const std::string folder = std::filesystem::weakly_canonical(vrt, ignored).parent_path().string();
    std::vector<std::string> names;
    for (std::vector<const CPLXMLNode*> open{tree.get()}; !open.empty();) {
        const CPLXMLNode* node = open.back();
        open.pop_back();
        if (node->psNext) open.push_back(node->psNext);
        if (node->eType != CXT_Element || !node->psChild || EQUAL(node->pszValue, "Overview")) continue;
        open.push_back(node->psChild);
        if (!EQUAL(node->pszValue, "SourceFilename") && !EQUAL(node->pszValue, "SourceDataset")) continue;
        const std::string name = CPLGetXMLValue(node, nullptr, "");
        // A subdataset, such as NETCDF:"file":variable, has its path in a place that only its driver knows.
        if (name.find(':') != std::string::npos) continue;
        const bool is_relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
        names.emplace_back(is_relative ? CPLProjectRelativeFilename(folder.c_str(), name.c_str()) : name);
    }
    return names;
}

/// Empty if it gives none, or cannot be opened, which reading it will report.
std::string height_unit_of(const std::string& name) {
    const GdalMessages silence;
    GDALDatasetH dataset = GDALOpen(name.c_str(), GA_ReadOnly);
    if (!dataset) return "";
    std::string unit =
        GDALGetRasterCount(dataset) > 0 ? GDALGetRasterUnitType(GDALGetRasterBand(dataset, 1)) : "";
    GDALClose(dataset);
    return unit;
}

}  // namespace

void check_vrt_sources(const std::filesystem::path& path) {
    const bool has_unit = !height_unit_of(std::filesystem::absolute(path).string()).empty();
    std::set<std::string> seen;
    for (std::vector<std::string> open{path.string()}; !open.empty();) {
        const std::string vrt = open.back();
        open.pop_back();
        for (const std::string& source : named_sources(std::filesystem::absolute(vrt))) {
            std::error_code ignored;
            if (!seen.insert(std::filesystem::weakly_canonical(source, ignored).string()).second) continue;
            VSIStatBufL status{};
            if (VSIStatExL(source.c_str(), &status, VSI_STAT_EXISTS_FLAG) != 0)
                fail("'{}' needs '{}', which is missing; put it back, or make the VRT again without it", vrt,
                     source);
            if (gdal_swaps_samples_of(source))
                fail("'{}' needs '{}', an interlaced PNG that GDAL misreads; save that without interlacing",
                     vrt, source);
            // gdalbuildvrt drops the unit, and a VRT that was written by hand may convert it.
            const std::string unit = has_unit ? "" : height_unit_of(source);
            if (metres_per_unit(unit.c_str()).value_or(1) != 1)
                fail(
                    "'{0}' gives no unit for its heights, but '{1}' is in {2}; add <UnitType>{2}</UnitType> "
                    "to its "
                    "band, or give the files themselves",
                    path.string(), source, unit);
            if (EQUAL(CPLGetExtension(source.c_str()), "vrt")) open.push_back(source);
        }
    }
}

void read_gaps_as_nan(GDALDatasetH vrt) {
    // Warped and computed bands give their no-data value other meanings.
    char** text = GDALGetMetadata(vrt, "xml:VRT");
    if (text == nullptr || std::string_view(text[0]).find("subClass=") != std::string_view::npos) return;
    // GDAL writes a changed VRT back to the file that its description names, even if it is open for reading.
    GDALSetDescription(vrt, "");
    GDALSetRasterNoDataValue(GDALGetRasterBand(vrt, 1), std::nan(""));
}

}  // namespace talus
