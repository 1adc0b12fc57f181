#pragma once

#include <string>

namespace talus {

struct Hdf5Contents {
    bool is_netcdf = false;  ///< Whatever the file is called.
};

/// Fails if this is an HDF5 file, as netCDF-4 and BAG files are, and it leads to other files: by an external
/// link, by external storage or by a virtual dataset. GDAL would follow those, and tells of none.
Hdf5Contents inspect_hdf5(const std::string& gdal_path);

}  // namespace talus
