#pragma once

#include "io/raster/import/gdal_raster.hpp"

namespace talus {

/// A netCDF grid that GDAL has open, laid out by its coordinate variables. GDAL takes the last dimension for
/// x, and reads the variables only where their attributes name their axes.
std::unique_ptr<Raster> open_netcdf(const SourceFile& file, LocalDataset opened,
                                    const ImportSettings& settings);

}  // namespace talus
