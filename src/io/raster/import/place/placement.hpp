#pragma once

#include <optional>

#include <ogr_spatialref.h>

#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/raster.hpp"
#include "talus/import.hpp"

namespace talus {

/// Empty for a reference that is.
std::string wkt_of(const OGRSpatialReference& reference);

/// How a raster's rows and columns lie on the ground. Keep a `GdalMessages` while using it.
/// A pixel's coordinates count from the corner of the file's first one.
class Placement {
public:
    Placement(const RasterFacts& facts, const ImportSettings& settings);

    bool is_placed() const { return is_placed_; }
    bool starts_in_south() const { return (transform_[5] > 0) != flips_rows_; }
    bool starts_in_east() const { return transform_[1] < 0; }
    /// From the file's own columns and rows to the map's.
    SampleRect north_up(SampleRect rect) const;
    /// The file names no coordinate system, and its axes or its figures look like longitudes and latitudes.
    bool assumes_degrees() const { return assumes_degrees_; }
    const OGRSpatialReference& reference() const { return reference_; }

    bool is_rotated() const;
    /// Whether no single spacing describes it.
    bool is_too_wide() const;

    /// Ground metres between samples at the centre of a map that is placed and not rotated.
    glm::dvec2 spacing_m() const;
    /// Metres in the unit of a projection; otherwise 1.
    double unit_m() const;
    /// Of the map once it is north up. Nothing if it is not placed, or rotated.
    std::optional<Georeference> georeference() const;
    /// Nothing without a coordinate system, or beyond a projection's reach.
    std::optional<glm::dvec2> lonlat_radians(glm::dvec2 pixel) const;

private:
    glm::dvec2 position(glm::dvec2 pixel) const;
    /// The ground lengths of one step along each axis.
    std::optional<glm::dvec2> ground_step_m(glm::dvec2 pixel) const;

    glm::dvec2 size_;
    GeoTransform transform_;
    bool is_placed_;
    bool flips_rows_;
    bool assumes_degrees_ = false;
    std::string crs_wkt_;
    OGRSpatialReference reference_;
    std::unique_ptr<OGRCoordinateTransformation> inverse_;  // From a projection to its angles.
};

/// Text as one word of a POSIX shell's command line.
std::string shell_quoted(std::string_view text);

/// Refuses a map that is rotated or too wide, with a `gdalwarp` command that mends it at the message's end.
/// `void_marker` is a sample value that the file does not declare, and that must not be blended with heights.
[[noreturn]] void fail_not_flat(const RasterFacts& facts, const Placement& placement,
                                std::optional<double> void_marker);

/// Heights that have no unit yet get that of the system's heights, or else its foot.
void take_coordinate_system(const OGRSpatialReference& reference, RasterFacts& facts);

/// For a raster with no coordinate system, whose axes are in this unit. Does nothing unless that is a length.
void take_local_system(const std::string& unit, RasterFacts& facts);

/// For a file whose .aux.xml and .prj GDAL does not find. Keep a `GdalMessages` while calling it.
void read_side_files(const SourceFile& file, RasterFacts& facts);

/// Gives a square picture whose path ends in ZOOM/X/Y, or ZOOM-X-Y, the place of that tile of a web map.
void place_web_tile(const SourceFile& file, RasterFacts& facts);

}  // namespace talus
