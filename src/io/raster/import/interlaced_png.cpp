#include "io/raster/import/interlaced_png.hpp"

#include <array>

#include <cpl_vsi.h>
#include <gdal.h>

#include "core/failure.hpp"
#include "io/raster/import/source_files.hpp"

namespace talus {
namespace {

/// Trying it on a picture whose one sample is 1 stays right whichever release mends the fault.
bool gdal_swaps_interlaced_samples() {
    static const bool swaps = [] {
        auto png = std::to_array<GByte>(
            {0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48,
             0x44, 0x52, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01, 0x10, 0x00, 0x00, 0x00,
             0x01, 0x1d, 0xe9, 0x77, 0x80, 0x00, 0x00, 0x00, 0x0b, 0x49, 0x44, 0x41, 0x54, 0x78,
             0x9c, 0x63, 0x60, 0x60, 0x04, 0x00, 0x00, 0x04, 0x00, 0x02, 0xbf, 0x7a, 0x3f, 0x4a,
             0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82});
        const char* const name = "/vsimem/talus-interlaced.png";
        VSIFCloseL(VSIFileFromMemBuffer(name, png.data(), png.size(), FALSE));
        GDALDatasetH dataset = GDALOpen(name, GA_ReadOnly);
        double value = 0;
        const bool was_read = dataset && GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, 0, 0, 1, 1,
                                                      &value, 1, 1, GDT_Float64, 0, 0) == CE_None;
        if (dataset) GDALClose(dataset);
        VSIUnlink(name);
        if (!was_read) fail("this GDAL cannot read an interlaced PNG; save the picture without interlacing");
        return value != 1;
    }();
    return swaps;
}

}  // namespace

bool gdal_swaps_samples_of(const std::string& gdal_path) {
    constexpr int bit_depth_offset = 24;
    constexpr int interlace_method_offset = 28;
    const std::string header = vsi_first_bytes(gdal_path, interlace_method_offset + 1);
    return header.starts_with("\x89PNG") && header[bit_depth_offset] == 16 &&
           header[interlace_method_offset] != 0 && gdal_swaps_interlaced_samples();
}

}  // namespace talus
