#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "core/failure.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/place/placement.hpp"

namespace talus {
namespace {

/// In radii of the planet: 1,500 km on Earth. Up to there the suggested projection is true to 1%.
constexpr double max_reach_radians = 0.235;
constexpr std::size_t max_listed_files = 32;

/// An azimuthal projection about the map's centre, cropped to what lies flat.
std::string flattening_options(const RasterFacts& facts, const Placement& placement) {
    const OGRSpatialReference& reference = placement.reference();
    const double radius_m = reference.GetSemiMajor();
    const glm::dvec2 centre = placement.lonlat_radians(glm::dvec2(facts.size) / 2.0).value_or(glm::dvec2(0));
    const glm::dvec2 spacing_m = placement.spacing_m();
    const glm::dvec2 reach_m =
        glm::min(spacing_m * glm::dvec2(facts.size) / 2.0, max_reach_radians * radius_m);
    const double step_m = std::min(spacing_m.y, max_spacing_m / 2);
    const bool is_earth = std::abs(radius_m / SRS_WGS84_SEMIMAJOR - 1) < 0.01;
    // gdalwarp copies a band's unit, but that of a coordinate system goes with the system.
    const double unit_m = facts.has_band_unit ? 1 : metres_per_unit(facts.unit).value_or(1);
    const std::string vertical_unit = unit_m == 1 ? "" : fmt::format(" +vto_meter={}", unit_m);
    return fmt::format(
        "{}-t_srs '+proj=aeqd +lat_0={:.4f} +lon_0={:.4f} {}{}' -te {:.0f} {:.0f} {:.0f} {:.0f} -tr {:.4g} "
        "{:.4g} ",
        placement.assumes_degrees() ? "-s_srs EPSG:4326 " : "", glm::degrees(centre.y),
        glm::degrees(centre.x),
        is_earth ? "+datum=WGS84" : fmt::format("+a={} +b={}", radius_m, reference.GetSemiMinor()),
        vertical_unit, -reach_m.x, -reach_m.y, reach_m.x, reach_m.y, step_m, step_m);
}

/// The corners that the source does not reach must become voids, and not pits.
std::string sampling_options(const RasterFacts& facts, std::optional<double> void_marker) {
    // Blending the channels of a colour one by one would scramble its height.
    if (facts.has_colours) return "-r near -dstalpha";
    // gdalwarp takes one no-data value. A second must come through unblended, to be known again.
    if (void_marker && facts.no_data && !std::isnan(*void_marker) && !std::isnan(*facts.no_data) &&
        *void_marker != *facts.no_data)
        return fmt::format("-r near -dstnodata {}", *facts.no_data);
    // With an alpha band, gdalwarp would drop the heights' unit.
    const auto [lowest, highest] = facts.type.range();
    const double spare = facts.type.is_signed ? lowest : highest;
    const double no_data =
        void_marker.value_or(facts.no_data.value_or(facts.type.is_float ? std::nan("") : spare));
    return fmt::format("-r bilinear {}-dstnodata {}",
                       void_marker ? fmt::format("-srcnodata {} ", no_data) : "", no_data);
}

}  // namespace

std::string shell_quoted(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word.append(letter == '\'' ? "'\\''" : std::string(1, letter));
    return word + "'";
}

void fail_not_flat(const RasterFacts& facts, const Placement& placement, std::optional<double> void_marker) {
    const bool is_rotated = placement.is_rotated();
    // Otherwise gdalwarp turns feet into metres, and still labels them as feet.
    std::string command = "gdalwarp -novshift ";
    if (!facts.prj_path.empty())
        command += fmt::format("-s_srs {} ", shell_quoted("ESRI::" + facts.prj_path));
    if (!is_rotated) command += flattening_options(facts, placement);
    command += sampling_options(facts, void_marker);
    if (facts.gdal_paths.size() > max_listed_files) {
        command += " THE_SAME_FILES";
    } else {
        for (const std::string& path : facts.gdal_paths) command += fmt::format(" {}", shell_quoted(path));
    }
    const std::string stem = std::filesystem::path(facts.gdal_paths.front()).stem().string();
    command += fmt::format(" {}", shell_quoted(fmt::format("./{}-flat.tif", stem)));

    if (is_rotated) fail("'{}' is rotated; turn it north-up with: {}", facts.name, command);
    fail("'{}' is too wide to lay flat; project the part around lat_0, lon_0 with: {}", facts.name, command);
}

}  // namespace talus
