#pragma once

#include <string>

namespace talus {

/// Fails if this is an HDF5 file, as netCDF-4 and BAG files are, and it leads to other files: by an external
/// link, by external storage or by a virtual dataset. GDAL would follow those, and tells of none.
void check_hdf5_is_self_contained(const std::string& gdal_path);

}  // namespace talus
