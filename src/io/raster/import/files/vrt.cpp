#include "io/raster/import/files/vrt.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <memory>

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"

namespace talus {
namespace {

/// A node, and what those around it make of a file that it names.
struct VrtNode {
    const CPLXMLNode* node = nullptr;
    const CPLXMLNode* parent = nullptr;
    VrtSource::Role role = VrtSource::Role::raster;
    bool is_computed = false;
};

bool is_tagged(const CPLXMLNode& node, std::initializer_list<const char*> tags) {
    return (node.eType == CXT_Element || node.eType == CXT_Attribute) &&
           std::ranges::any_of(tags, [&](const char* tag) { return EQUAL(node.pszValue, tag); });
}

bool names_a_file(const CPLXMLNode& node) {
    return CPLString(CPLGetXMLValue(&node, "key", "")).toupper().ends_with("_DATASET") ||
           is_tagged(node, {"SourceFilename", "SourceDataset", "DestinationDataset", "DEMPath"});
}

/// With the nodes that follow it.
std::string xml_of(const CPLXMLNode* node) {
    const std::unique_ptr<char, decltype(&VSIFree)> text(CPLSerializeXMLTree(node), VSIFree);
    return text ? text.get() : "";
}

bool has_subclass(const CPLXMLNode* band, const char* name) {
    return band != nullptr && EQUAL(CPLGetXMLValue(band, "subClass", ""), name);
}

/// Of a variable in a netCDF or HDF5 file, written as DRIVER:"file":variable, only the file.
std::string without_variable(const std::string& name) {
    if (!name.starts_with("NETCDF:\"") && !name.starts_with("HDF5:\"")) return name;
    const std::size_t start = name.find('"') + 1;
    return name.substr(start, name.find('"', start) - start);
}

std::optional<VrtRect> rect_in(const CPLXMLNode* source, const char* tag) {
    const CPLXMLNode* rect = CPLGetXMLNode(source, tag);
    if (rect == nullptr) return std::nullopt;
    const auto number = [&](const char* name) { return CPLAtof(CPLGetXMLValue(rect, name, "-1")); };
    return VrtRect{{number("xOff"), number("yOff")}, {number("xSize"), number("ySize")}};
}

VrtSource source_at(const VrtNode& at, const std::string& vrt, const std::string& folder) {
    const bool is_raw = has_subclass(at.parent, "VRTRawRasterBand");
    const std::string written = CPLGetXMLValue(at.node, nullptr, "");
    const std::string name = is_raw ? written : without_variable(written);
    const char* relative = CPLGetXMLValue(at.node, "relativeToVRT", is_raw ? "1" : "0");
    // GDAL takes "true" for 0 in some places, and would open another file than the one that was checked.
    if (!is_raw && CPLTestBool(relative) != (CPLAtoGIntBig(relative) == 1))
        fail("'{}' has relativeToVRT=\"{}\"; write 0 or 1", vrt, relative);

    VrtSource source{CPLTestBool(relative) ? CPLProjectRelativeFilename(folder.c_str(), name.c_str()) : name,
                     is_raw ? VrtSource::Role::raw_bytes : at.role};
    if (const CPLXMLNode* warp = CPLGetXMLNode(at.parent, "Transformer");
        warp != nullptr && is_tagged(*at.node, {"SourceDataset"})) {
        source.role = VrtSource::Role::piece;
        source.transformer_xml = xml_of(warp->psChild);
    }
    if (source.role != VrtSource::Role::piece) return source;
    const char* band =
        CPLGetXMLValue(at.parent, "SourceBand", CPLGetXMLValue(at.parent, "BandList.BandMapping.src", "1"));
    source.is_first_band = EQUAL(band, "1") && CPLGetXMLNode(at.parent, "OpenOptions") == nullptr;
    source.from = rect_in(at.parent, "SrcRect");
    source.to = rect_in(at.parent, "DstRect");
    source.is_rescaled =
        at.is_computed ||
        std::ranges::any_of(std::array{"ScaleRatio", "LUT", "Exponent"},
                            [&](const char* tag) { return CPLGetXMLNode(at.parent, tag) != nullptr; });
    return source;
}

/// Of a warp's vertical shift. Those that are not found by these names are PROJ's own.
void add_shift_grids(const CPLXMLNode& grids, std::vector<VrtSource>& sources) {
    const CPLStringList names(CSLTokenizeString2(CPLGetXMLValue(&grids, nullptr, ""), ",", 0));
    for (int i = 0; i < names.size(); ++i)
        sources.push_back({names[i] + (names[i][0] == '@' ? 1 : 0), VrtSource::Role::optional});
}

}  // namespace

std::vector<VrtSource> vrt_sources(const std::string& vrt) {
    using Role = VrtSource::Role;
    const CPLXMLTreeCloser tree(CPLParseXMLFile(vrt.c_str()));
    if (!tree) fail_damaged(vrt);
    // GDAL follows a link to the VRT. Inside an archive there is none to follow.
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(vrt, error);
    const std::string folder = CPLGetPath(error ? vrt.c_str() : real.c_str());
    const CPLXMLNode* first_band = CPLGetXMLNode(tree.get(), "=VRTDataset.VRTRasterBand");

    std::vector<VrtSource> sources;
    for (std::vector<VrtNode> open{{tree.get()}}; !open.empty();) {
        const VrtNode at = open.back();
        open.pop_back();
        const CPLXMLNode& node = *at.node;
        if (node.psNext) open.push_back({node.psNext, at.parent, at.role, at.is_computed});
        if (!node.psChild) continue;
        VrtNode inner{node.psChild, &node, at.role,
                      at.is_computed || has_subclass(&node, "VRTDerivedRasterBand")};
        if (&node == first_band) inner.role = Role::piece;
        if (is_tagged(node, {"MaskBand"}) && at.role == Role::piece) inner.role = Role::raster;
        if (is_tagged(node, {"Overview"})) inner.role = Role::optional;
        open.push_back(inner);

        if (is_tagged(node, {"OpenOptions"}) &&
            CPLString(xml_of(node.psChild)).ifind("ROOT_PATH") != std::string::npos)
            fail("'{}' moves a source's folder with ROOT_PATH; name that source's files directly", vrt);
        if (is_tagged(node, {"Grids"})) add_shift_grids(node, sources);
        if (names_a_file(node)) sources.push_back(source_at(at, vrt, folder));
    }
    return sources;
}

std::optional<SampleRect> pasted(const VrtSource& piece, SampleRect part, glm::ivec2 vrt_size) {
    glm::dvec2 first = part.first;
    glm::dvec2 end = part.end;
    if (piece.from && piece.to) {
        const auto place = [from = *piece.from, to = *piece.to](glm::dvec2 point) {
            return to.first + glm::min(glm::max(point - from.first, 0.0), from.size) * to.size / from.size;
        };
        first = place(first);
        end = place(end);
    }
    // As GDAL rounds.
    constexpr double slack = 1e-3;
    first = glm::max(glm::floor(first + slack), 0.0);
    end = glm::min(glm::ceil(end - slack), glm::dvec2(vrt_size));
    if (first.x < end.x && first.y < end.y) return SampleRect{first, end};
    return std::nullopt;
}

void read_gaps_as_nan(GDALDatasetH vrt, GDALRasterBandH band) {
    // Warped and computed bands give their no-data value other meanings.
    char** text = GDALGetMetadata(vrt, "xml:VRT");
    if (text == nullptr || std::string_view(text[0]).find("subClass=") != std::string_view::npos) return;
    // GDAL writes a changed VRT back to the file that its description names, even if it is open for reading.
    GDALSetDescription(vrt, "");
    GDALSetRasterNoDataValue(band, std::nan(""));
}

void clear_gaps(std::span<const SampleRect> coverage, SampleRect window, std::span<double> values) {
    const std::size_t width = window.end.x - window.first.x;
    std::vector<std::uint8_t> is_covered(values.size());
    for (const SampleRect& rect : coverage) {
        const glm::ivec2 first = glm::max(rect.first, window.first) - window.first;
        const glm::ivec2 end = glm::min(rect.end, window.end) - window.first;
        for (int z = first.y; z < end.y && first.x < end.x; ++z)
            std::fill_n(&is_covered[z * width + first.x], end.x - first.x, 1);
    }
    for (std::size_t i = 0; i < values.size(); ++i)
        if (is_covered[i] == 0) values[i] = std::nan("");
}

}  // namespace talus
