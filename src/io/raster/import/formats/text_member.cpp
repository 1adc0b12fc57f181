#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/local_dataset.hpp"
#include "io/raster/import/formats/ascii_grid.hpp"
#include "io/raster/import/formats/open_map.hpp"

namespace talus {
namespace {

bool gdal_reads_row_as(GDALRasterBandH band, int z, std::span<const double> expected) {
    const int width = GDALGetRasterBandXSize(band);
    std::vector<double> row(width);
    if (GDALRasterIO(band, GF_Read, 0, z, width, 1, row.data(), width, 1, GDT_Float64, 0, 0) != CE_None)
        return false;
    int has_no_data = 0;
    const double no_data = GDALGetRasterNoDataValue(band, &has_no_data);
    // GDAL may hold them as floats.
    const auto is_near = [](double value, double other) {
        return std::abs(value - other) <= 1e-6 * std::abs(other);
    };
    return std::ranges::equal(row, expected, [&](double value, double own) {
        return std::isnan(own) ? !std::isfinite(value) || (has_no_data != 0 && is_near(value, no_data))
                               : is_near(value, own);
    });
}

bool gdal_reads_alike(const SourceFile& file, GDALDatasetH dataset) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    const glm::ivec2 size(GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset));
    if (is_ascii_grid(format_of(dataset))) {
        AsciiGrid grid(file, size);
        for (int z = 0; z < size.y; ++z) {
            // On plain numbers the two agree.
            const std::span<const double> row = grid.row(z);
            const bool has_words = std::ranges::any_of(row, [](double value) { return std::isnan(value); });
            if (has_words && !gdal_reads_row_as(band, z, row)) return false;
        }
        return grid.multiplier() == 1;
    }
    const std::unique_ptr<Raster> points = open_point_grid(file);
    if (points->facts().size != size || points->facts().scale != HeightScale()) return false;
    GeoTransform transform{};
    GDALGetGeoTransform(dataset, transform.data());
    std::vector<double> row(size.x);
    for (int z = 0; z < size.y; ++z) {
        points->read({0, transform[5] > 0 ? size.y - 1 - z : z}, {size.x, 1}, row);
        if (transform[1] < 0) std::ranges::reverse(row);
        if (!gdal_reads_row_as(band, z, row)) return false;
    }
    return true;
}

}  // namespace

void check_text_member(const std::string& vrt_name, const std::string& gdal_path) {
    const std::array<const char*, 4> drivers{"AAIGrid", "GRASSASCIIGrid", "XYZ"};
    const GdalDataset dataset(
        GDALOpenEx(gdal_path.c_str(), GDAL_OF_RASTER, drivers.data(), nullptr, nullptr));
    if (!dataset) fail_damaged(gdal_path);
    const SourceFile file{
        .name = gdal_path, .gdal_path = gdal_path, .stem = CPLGetBasename(gdal_path.c_str())};
    if (!gdal_reads_alike(file, dataset.get()))
        fail("'{}' needs '{}', whose columns or missing values GDAL misreads; give the files themselves",
             vrt_name, gdal_path);
}

}  // namespace talus
