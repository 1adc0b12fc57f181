#pragma once

// What a dataset says of its place and its samples: which band holds the heights, their unit and direction.

#include <optional>
#include <string>

#include <gdal.h>
#include <ogr_spatialref.h>

#include "io/raster/import/raster.hpp"

namespace talus {

/// Nothing for a dataset with no place.
std::optional<GeoTransform> transform_of(GDALDatasetH dataset);

/// With the bits that the band declares, which may be fewer than its type has.
SampleType sample_type_of(GDALRasterBandH band);

/// The first, unless the dataset has a band of deeper samples behind three of display colours.
GDALRasterBandH height_band_of(GDALDatasetH dataset);

/// The name of a coordinate system's unit for heights; empty if it has none, and for null.
std::string vertical_unit_of(const OGRSpatialReference* reference);

/// "foot" or "US survey foot" for a coordinate system that is laid out in one of those; otherwise empty.
std::string foot_of_layout(const OGRSpatialReference& reference);

/// The band's unit, or else the coordinate system's. Only GeoTIFF's driver gives the one for the other.
/// Empty for null.
std::string height_unit_of(GDALDatasetH dataset);

/// Whether it is a picture of unsigned samples whose white is zero.
bool is_white_zero(GDALDatasetH dataset);

/// Whether the values grow downwards. Nothing if the dataset does not say, and for null.
std::optional<bool> holds_depths(GDALDatasetH dataset);

}  // namespace talus
