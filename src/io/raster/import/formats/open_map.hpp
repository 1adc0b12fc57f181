#pragma once

// Opening heightmaps: the choice of a reader, and the readers that GDAL alone does not give.

#include <string>

#include "io/raster/import/files/local_dataset.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/raster.hpp"
#include "talus/import.hpp"

namespace talus {

/// One file, with the reader that suits it.
std::unique_ptr<Raster> open_raster(const SourceFile& file, const ImportSettings& settings);

/// All that the paths name, as one raster. Keep a `GdalMessages` while calling it.
std::unique_ptr<Raster> open_map(const std::vector<std::filesystem::path>& paths,
                                 const ImportSettings& settings, const ProgressCallback& progress,
                                 std::vector<std::string>& notes);

/// Channel Y or R of the file's first part, or its only channel, over its data window.
std::unique_ptr<Raster> open_exr(const SourceFile& file);

/// A netCDF grid that GDAL has open, laid out by its coordinate variables. GDAL takes the last dimension for
/// x, and reads the variables only where their attributes name their axes.
std::unique_ptr<Raster> open_netcdf(const SourceFile& file, LocalDataset opened,
                                    const ImportSettings& settings);

bool has_raw_extension(const SourceFile& file);

/// A file with no header, through GDAL's raw bands. What the settings leave open is worked out from the
/// file's extension and length.
std::unique_ptr<Raster> open_raw(const SourceFile& file, const ImportSettings& settings);

/// A table with a row of x, y and height for each sample of a grid, in any order. Samples that it leaves out
/// are voids. Keep a `GdalMessages` while calling it.
std::unique_ptr<Raster> open_point_grid(const SourceFile& file, std::optional<double> no_data = {});

/// A VRT's members are read by GDAL. This fails for a text grid in which GDAL finds other heights than the
/// table reader does. Keep a `GdalMessages` while calling it.
void check_text_member(const std::string& vrt_name, const std::string& gdal_path);

}  // namespace talus
