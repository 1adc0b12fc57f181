#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <gdal_priv.h>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/formats/gdal_raster.hpp"
#include "io/raster/import/formats/height_band.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/place/placement.hpp"

namespace talus {
namespace {

/// In steps. Coordinates that were written with few digits stray this far.
constexpr double axis_tolerance = 0.1;

/// One dimension, as its coordinate variable describes it.
struct CoordinateAxis {
    std::string name;
    std::string unit;
    bool runs_east = false;
    bool runs_north = false;
    bool is_in_degrees = false;
    bool is_even = true;
    double first = 0;
    double step = 0;

    double edge() const { return first - step / 2; }
};

void find_meaning(const GDALMDArray& variable, CoordinateAxis& axis) {
    std::vector<std::string> words{axis.name, axis.unit};
    for (const char* key : {"axis", "standard_name"})
        if (const auto attribute = variable.GetAttribute(key))
            if (const char* word = attribute->ReadAsString()) words.emplace_back(word);
    const auto says = [&](std::initializer_list<const char*> wanted) {
        return std::ranges::find_first_of(words, wanted, [](const std::string& word, const char* other) {
                   return EQUAL(word.c_str(), other);
               }) != words.end();
    };
    const bool is_longitude =
        says({"lon", "longitude", "degrees_east", "degree_east", "degrees_E", "degree_E"});
    const bool is_latitude =
        says({"lat", "latitude", "degrees_north", "degree_north", "degrees_N", "degree_N"});
    axis.runs_east = is_longitude || says({"x", "easting", "projection_x_coordinate", "grid_longitude"});
    axis.runs_north = is_latitude || says({"y", "northing", "projection_y_coordinate", "grid_latitude"});
    axis.is_in_degrees = (is_longitude || is_latitude) && !metres_per_unit(axis.unit);
}

std::optional<CoordinateAxis> read_axis(const GDALDimension& dimension) {
    const auto variable = dimension.GetIndexingVariable();
    const std::size_t count = dimension.GetSize();
    if (!variable || variable->GetDimensionCount() != 1 || variable->GetTotalElementsCount() != count ||
        count < 2 || count > max_side_samples)
        return std::nullopt;
    std::vector<double> values(count);
    const GUInt64 start = 0;
    if (!variable->Read(&start, &count, nullptr, nullptr, GDALExtendedDataType::Create(GDT_Float64),
                        values.data()))
        return std::nullopt;
    for (double& value : values) value = variable->GetOffset() + variable->GetScale() * value;

    CoordinateAxis axis{variable->GetName(), variable->GetUnit()};
    find_meaning(*variable, axis);
    axis.first = values.front();
    axis.step = (values.back() - values.front()) / static_cast<double>(count - 1);
    const bool is_single = variable->GetDataType().GetNumericDataType() == GDT_Float32;
    const double rounding = is_single ? std::abs(axis.first) * std::numeric_limits<float>::epsilon() : 0;
    for (std::size_t i = 0; i < count; ++i)
        axis.is_even &= std::abs(values[i] - axis.first - axis.step * static_cast<double>(i)) <
                        axis_tolerance * std::abs(axis.step) + rounding;
    return axis;
}

/// Of the grid's last two dimensions: GDAL's rows, and then its columns.
std::optional<std::array<CoordinateAxis, 2>> read_axes(const SourceFile& file, GDALDatasetH grid) {
    const GdalMessages quiet;
    if (GDALGetRasterCount(grid) == 0) return std::nullopt;
    const char* name = GDALGetMetadataItem(GDALGetRasterBand(grid, 1), "NETCDF_VARNAME", nullptr);
    const std::array<const char*, 2> drivers{"netCDF"};
    const GdalDataset whole(GDALOpenEx(netcdf_name_of(file.gdal_path).c_str(), GDAL_OF_MULTIDIM_RASTER,
                                       drivers.data(), nullptr, nullptr));
    const auto root = whole ? GDALDataset::FromHandle(whole.get())->GetRootGroup() : nullptr;
    const auto array = root && name ? root->ResolveMDArray(name, "/") : nullptr;
    if (!array || array->GetDimensionCount() < 2) return std::nullopt;
    const auto dimensions = std::span(array->GetDimensions()).last(2);
    const std::optional<CoordinateAxis> rows = read_axis(*dimensions[0]);
    const std::optional<CoordinateAxis> columns = read_axis(*dimensions[1]);
    if (!rows || !columns) return std::nullopt;
    return std::array{*rows, *columns};
}

class NetcdfRaster final : public GdalRaster {
public:
    NetcdfRaster(const SourceFile& file, LocalDataset opened, const ImportSettings& settings,
                 bool is_transposed)
        : GdalRaster(file, std::move(opened), settings), is_transposed_(is_transposed) {
        if (!is_transposed) return;
        std::swap(facts_.size.x, facts_.size.y);
        std::swap(facts_.block.x, facts_.block.y);
    }

    /// The axes run as the samples are read.
    void place(const CoordinateAxis& x, const CoordinateAxis& y) {
        read_coordinate_system();
        take_local_system(x.unit, facts_);
        const OGRSpatialReference reference(facts_.crs_wkt.c_str());
        const auto in_own_unit = [&](const CoordinateAxis& axis, double length) {
            const double own_m = reference.GetLinearUnits();
            // A "foot" may stand for either foot, of which the system names one.
            const double ratio = metres_per_unit(axis.unit).value_or(own_m) / own_m;
            return std::abs(ratio - 1) < 1e-5 ? length : length * ratio;
        };
        facts_.transform = {in_own_unit(x, x.edge()), in_own_unit(x, x.step), 0, in_own_unit(y, y.edge()), 0,
                            in_own_unit(y, y.step)};
    }

    void take_as_degrees() { facts_.is_in_degrees = true; }

    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) override {
        if (!is_transposed_) {
            GdalRaster::read(first, size, values);
            return;
        }
        columns_.resize(values.size());
        GdalRaster::read({first.y, first.x}, {size.y, size.x}, columns_);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = columns_[i % size.x * size.y + i / size.x];
    }

private:
    bool is_transposed_;
    std::vector<double> columns_;
};

}  // namespace

std::unique_ptr<Raster> open_netcdf(const SourceFile& file, LocalDataset opened,
                                    const ImportSettings& settings) {
    const auto axes = read_axes(file, opened.dataset.get());
    if (!axes) return std::make_unique<GdalRaster>(file, std::move(opened), settings);
    auto [y, x] = *axes;
    const bool is_transposed = (y.runs_east && !y.runs_north) || (x.runs_north && !x.runs_east);
    if (is_transposed) std::swap(x, y);
    const std::optional<GeoTransform> own = transform_of(opened.dataset.get());
    const bool is_placed = own && !is_transposed;
    if (!is_placed && !(x.is_even && y.is_even) && !settings.spacing_m && !settings.extent_m)
        fail("'{}' has uneven steps in '{}'; resample it to even ones, or give --spacing to take it as it is",
             file.name, x.is_even ? y.name : x.name);

    // Left to itself, GDAL turns the rows of every grid whose axes it has not read.
    const bool turns_rows = !is_transposed && (y.step > 0) == (!is_placed || (*own)[5] < 0);
    const CPLConfigOptionSetter order("GDAL_NETCDF_BOTTOMUP", turns_rows ? "YES" : "NO", false);
    opened = {};
    auto raster = std::make_unique<NetcdfRaster>(file, open_gdal_file(file), settings, is_transposed);
    if (turns_rows) {
        y.first += y.step * (raster->facts().size.y - 1);
        y.step = -y.step;
    }
    if (!is_placed) raster->place(x, y);
    if (x.is_in_degrees && y.is_in_degrees) raster->take_as_degrees();
    return raster;
}

}  // namespace talus
