#pragma once

// Opening a file through GDAL, without letting it send GDAL elsewhere. Keep a `GdalMessages` while calling
// these.

#include <memory>
#include <string>
#include <vector>

#include <gdal.h>

#include "talus/height_source.hpp"

namespace talus {

struct CloseDataset {
    void operator()(GDALDatasetH dataset) const;
};
using GdalDataset = std::unique_ptr<void, CloseDataset>;

void register_gdal_drivers();

/// The short name of the driver that knows this file; empty if none does.
std::string format_of(const std::string& gdal_path);
std::string format_of(GDALDatasetH dataset);

/// The name under which GDAL takes a file for netCDF, whatever its extension.
std::string netcdf_name_of(const std::string& gdal_path);

/// A text grid within a VRT, and the VRT's samples that it gives.
struct TextMember {
    std::string gdal_path;
    SampleRect rect;
};

/// A file that GDAL has open, and what the files that it names add to GDAL's account of it.
struct LocalDataset {
    GdalDataset dataset;  ///< Null if GDAL cannot open it.
    /// GDAL's paths of the file, its side files, a VRT's members at any depth, and theirs.
    std::vector<std::string> files;
    std::vector<SampleRect> coverage;  ///< Of a VRT's members. Empty for a file of one piece.
    std::vector<TextMember> text_members;
    bool holds_depths = false;
    std::vector<std::string> warnings;  ///< For the caller, who keeps GDAL's messages, to fill in.
};

/// Fails if the file, one that it names or one that GDAL would open beside it is a service or not local, or
/// takes the bytes of a file outside its own folder for samples. Fails too if a VRT names a file that is
/// missing or that GDAL would misread: GDAL itself finds that out only on reaching it, or gives zeros.
LocalDataset open_local_dataset(const std::string& gdal_path);

}  // namespace talus
