// netCDF grids as scripts write them: with any order of dimensions, and few attributes.
#include <gdal_priv.h>
#include <glm/geometric.hpp>

#include "formats/importing.hpp"

namespace talus::test {
namespace {

struct Dimension {
    std::string name;
    std::string unit;
    std::vector<double> values;
};

Dimension even(std::string name, std::string unit, double first, double step, int count,
               bool is_reversed = false) {
    Dimension dimension{std::move(name), std::move(unit)};
    for (int i = 0; i < count; ++i)
        dimension.values.push_back(first + step * (is_reversed ? count - 1 - i : i));
    return dimension;
}

class Netcdf : public Importing {
protected:
    /// `height` takes the values of the two dimensions, in this order.
    void write(const std::array<Dimension, 2>& dimensions,
               const std::function<double(double, double)>& height) const {
        GDALAllRegister();
        const GDALDatasetUniquePtr file(
            GetGDALDriverManager()->GetDriverByName("netCDF")->CreateMultiDimensional(
                (folder / "a.nc").c_str(), nullptr, nullptr));
        const auto root = file->GetRootGroup();
        const auto type = GDALExtendedDataType::Create(GDT_Float64);
        const std::array<GUInt64, 2> start{};
        std::vector<std::shared_ptr<GDALDimension>> made;
        std::vector<std::size_t> counts;
        for (const Dimension& dimension : dimensions) {
            made.push_back(
                root->CreateDimension(dimension.name, "", "", counts.emplace_back(dimension.values.size())));
            const auto variable = root->CreateMDArray(dimension.name, {made.back()}, type);
            if (!dimension.unit.empty()) variable->SetUnit(dimension.unit);
            ASSERT_TRUE(variable->Write(start.data(), &counts.back(), nullptr, nullptr, type,
                                        dimension.values.data()));
        }
        std::vector<double> heights;
        for (const double slow : dimensions[0].values)
            for (const double fast : dimensions[1].values) heights.push_back(height(slow, fast));
        ASSERT_TRUE(root->CreateMDArray("z", made, type)
                        ->Write(start.data(), counts.data(), nullptr, nullptr, type, heights.data()));
    }

    /// In all eight ways to store it. The ground rises by 1 m a sample to the east, and by 10 to the south.
    void expect_in_every_order(const std::array<std::string, 4>& names_and_units, glm::dvec2 south_west,
                               double step, glm::dvec2 spacing_m) const {
        const auto& [x_name, y_name, x_unit, y_unit] = names_and_units;
        const auto height = [=](double x, double y) {
            return 140 + (x - south_west.x - 10 * (y - south_west.y)) / step;
        };
        for (int order = 0; order < 8; ++order) {
            SCOPED_TRACE(testing::Message() << x_name << " in " << x_unit << ", order " << order);
            const Dimension x = even(x_name, x_unit, south_west.x, step, 7, (order & 1) != 0);
            const Dimension y = even(y_name, y_unit, south_west.y, step, 5, (order & 2) != 0);
            if (order < 4) {
                write({y, x}, [&](double slow, double fast) { return height(fast, slow); });
            } else {
                write({x, y}, height);
            }
            const Imported imported = must(load("a.nc"));
            ASSERT_EQ(size_of(imported), glm::ivec2(7, 5));
            expect_heights(imported, [](int column, int row) { return 100 + column + 10 * row; }, 0.001);
            EXPECT_LT(glm::distance(imported.grid.shape.spacing_m / spacing_m, {1, 1}), 1e-4);
            const glm::dvec2 first = imported.grid.georeference.value_or(Georeference{}).first_sample;
            EXPECT_LT(glm::distance(first, south_west + glm::dvec2(0, 4 * step)), 1e-6);
            EXPECT_THAT(imported.notes, testing::Not(Contains(HasSubstr("GDAL warns"))));
        }
    }
};

TEST_F(Netcdf, InDegreesIsPlacedByItsAxes) {
    // At 60 degrees on WGS 84, a degree of longitude is 55,800 m and one of latitude 111,412 m.
    expect_in_every_order({"lon", "lat", "degrees_east", "degrees_north"}, {10, 59.9}, 0.05, {2790, 5570.6});
    expect_in_every_order({"longitude", "latitude", "", ""}, {10, 59.9}, 0.05, {2790, 5570.6});
    expect_in_every_order({"i", "j", "degrees_east", "degrees_north"}, {-20, 59.998}, 0.001, {55.8, 111.412});
}

TEST_F(Netcdf, WithLocalAxesTakesTheirUnit) {
    expect_in_every_order({"x", "y", "m", "m"}, {1000, 500}, 25, {25, 25});
    expect_in_every_order({"easting", "northing", "km", "km"}, {3, 4}, 0.01, {10, 10});
    expect_in_every_order({"x", "y", "", ""}, {0, 0}, 2, {2, 2});
}

TEST_F(Netcdf, OfVersion4IsKnownUnderAnyName) {
    write({even("y", "m", 500, 25, 5), even("x", "m", 1000, 25, 7)},
          [](double y, double x) { return y + x / 25; });
    const std::string bytes = read_file(folder / "a.nc");
    ASSERT_TRUE(bytes.starts_with("\x89HDF"));
    for (const char* name : {"b.h5", "c.dat", "d\"e.h5"}) write_file(folder / name, bytes);
    write_packed("/vsigzip/" + (folder / "f.nc.gz").string(), bytes);
    for (const char* name : {"b.h5", "c.dat", "f.nc.gz"}) {
        SCOPED_TRACE(name);
        const Imported imported = must(load(name));
        expect_heights(imported, [](int x, int z) { return 640 + x - 25 * z; }, 0.001);
        EXPECT_EQ(imported.grid.shape.spacing_m, glm::dvec2(25));
    }
    EXPECT_THAT(error_of(load("d\"e.h5")), HasSubstr("is a netCDF-4 file that GDAL cannot open"));
    write_packed("/vsigzip/" + (folder / "cut.nc.gz").string(), bytes.substr(0, bytes.size() - 100));
    EXPECT_THAT(error_of(load("cut.nc.gz")), HasSubstr("cut short"));
}

TEST_F(Netcdf, WithUnevenLocalAxesIsRefusedUnlessASpacingIsGiven) {
    write({even("y", "m", 0, 5, 3, true), Dimension{"x", "m", {0, 5, 20}}},
          [](double y, double) { return y; });
    EXPECT_THAT(error_of(load("a.nc")), HasSubstr("uneven steps in 'x'"));
    expect_heights(must(load("a.nc", {.spacing_m = {{1, 1}}})), [](int, int z) { return 10 - 5 * z; });
}

}  // namespace
}  // namespace talus::test
