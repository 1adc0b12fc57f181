// The formats that GDAL reads, and archives of them.
#include <fmt/core.h>

#include "formats/importing.hpp"

namespace talus::test {
namespace {

using FileKinds = Importing;

TEST_F(FileKinds, GiveTheSameMapPlainOrPackedUnderAnyName) {
    const std::string place = "Höhe 地形 & <it's>/";
    create_directory(folder / place);
    for (const auto& [driver, extension] : {std::pair("COG", "TIF"),
                                            {"AAIGrid", "ASC"},
                                            {"BT", "bt"},
                                            {"XYZ", "Xyz"},
                                            {"HFA", "img"},
                                            {"GS7BG", "grd"},
                                            {"GPKG", "gpkg"}}) {
        SCOPED_TRACE(driver);
        const std::string name = fmt::format("{}карта.{}", place, extension);
        write_map(folder / name, {.size = {40, 30}, .type = GDT_Float32, .value = knolls}, driver);
        const std::string bytes = read_file(folder / name);
        write_packed("/vsigzip/" + (folder / (name + ".GZ")).string(), bytes);
        write_packed(fmt::format("/vsizip/{}.zip/a folder/map.{}", (folder / name).string(), extension),
                     bytes);
        rename(folder / (name + ".zip"), folder / (name + ".ZIP"));
        for (const char* packing : {"", ".GZ", ".ZIP"}) {
            SCOPED_TRACE(packing);
            const Imported imported = must(load(name + packing));
            EXPECT_EQ(imported.grid.shape.extent_m(), glm::dvec2(39 * 30, 29 * 30));
            expect_heights(imported, knolls);
        }
    }
}

TEST_F(FileKinds, TextAsSpreadsheetsAndScriptsWriteIt) {
    const std::string bom = "\xEF\xBB\xBF";
    write_file(
        folder / "a.asc",
        bom + "NCOLS 2\r\nNROWS 2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 5\r\n7 nan\r\n9 10\r\n\r\n");
    expect_heights(must(load("a.asc")),
                   [](int x, int z) { return x == 1 && z == 0 ? NAN : 7.0 + x + 2 * z; });
    write_file(folder / "a.csv", bom + "X;Y;Z\r\n0;0;9,5\r\n5;0;10,5\r\n0;5;7,5\r\n5;5;8,5\r\n");
    expect_heights(must(load("a.csv")), [](int x, int z) { return 7.5 + x + 2 * z; });
}

TEST_F(FileKinds, AByteOrderMarkHidesNoSideFile) {
    write_map(folder / "a.asc", {.value = knolls, .epsg = 2229}, "AAIGrid");
    const Imported plain = must(load("a.asc"));
    const auto toggle_mark = [&](const char* name) {
        const std::string text = read_file(folder / name);
        write_file(folder / name, text.starts_with('\xEF') ? text.substr(3) : "\xEF\xBB\xBF" + text);
    };
    for (const char* name : {"a.asc", "a.prj", "a.asc"}) {
        toggle_mark(name);
        const Imported marked = must(load("a.asc"));
        expect_heights(marked, [](int x, int z) { return knolls(x, z) * 1200 / 3937; }, 0.001);
        EXPECT_EQ(marked.grid.georeference, plain.grid.georeference);
        EXPECT_THAT(must(open_heightmap({folder / "a.asc"}))->files(), Contains(folder / "a.prj"));
    }
}

TEST_F(FileKinds, AnSrtmTileIsPlacedByItsName) {
    const auto tile = [](int x, int z) { return x == 5 && z == 7 ? -32768 : x + z; };
    const std::string bytes = raw_bytes<std::int16_t>({1201, 1201}, tile, ByteOrder::big);
    write_packed("/vsizip/" + (folder / "N36W113.SRTMGL3.hgt.zip/N36W113.hgt").string(), bytes);
    write_packed("/vsigzip/" + (folder / "N36W113.hgt.gz").string(), bytes);
    write_file(folder / "canyon.hgt", bytes);
    for (const char* name : {"N36W113.SRTMGL3.hgt.zip", "N36W113.hgt.gz"}) {
        const HeightGrid grid = must(load(name)).grid;
        EXPECT_EQ(height_m_at(grid, 300, 1000), 1300);
        EXPECT_TRUE(std::isnan(height_m_at(grid, 5, 7)));
        EXPECT_NEAR(grid.georeference.value_or(Georeference{}).first_sample.x, -113, 1e-9);
        EXPECT_NEAR(grid.georeference.value_or(Georeference{}).first_sample.y, 37, 1e-9);
    }
    EXPECT_THAT(error_of(load("canyon.hgt")), HasSubstr("--raw-type int16 --byte-order big"));
    const HeightGrid renamed =
        must(load("canyon.hgt", {.raw_type = RawType::int16, .byte_order = ByteOrder::big})).grid;
    EXPECT_EQ(height_m_at(renamed, 300, 1000), 1300);
    EXPECT_TRUE(std::isnan(height_m_at(renamed, 5, 7)));
    EXPECT_EQ(folder.names().size(), 3);
}

TEST_F(FileKinds, TerragenStoresItsSouthernRowFirst) {
    const auto shorts = [](const std::vector<double>& values) {
        return raw_bytes<std::int16_t>({values.size(), 1}, [&](int x, int) { return values[x]; });
    };
    // A height is 2 m * (10 + code * 16384 / 65536).
    write_file(folder / "a.ter", "TERRAGENTERRAIN SIZE" + shorts({1, 0}) + "SCAL" +
                                     raw_bytes<float>({3, 1}, [](int, int) { return 2; }) + "ALTW" +
                                     shorts({16'384, 10, 0, 4, 8, 32'767}) + "EOF ");
    const std::array<double, 4> expected_m{24, 16'403.5, 20, 22};
    expect_heights(must(load("a.ter")), [&](int x, int z) { return expected_m.at(2 * z + x); }, 1e-9);
}

TEST_F(FileKinds, ADownloadGivesItsHeightsAndNotItsPreview) {
    const auto pack = [&](const std::string& name, const SourceMap& map) {
        const auto plain = folder / ("plain" + std::filesystem::path(name).extension().string());
        write_map(plain, map);
        write_packed("/vsizip/" + (folder / name).string(), read_file(plain));
    };
    SourceMap preview = grey_picture(GDT_UInt16, knolls);
    preview.size = {90, 90};
    pack("a.zip/preview.png", preview);
    pack("a.zip/west.tif", {.value = knolls});
    pack("a.zip/east.tif", {.value = [](int x, int z) { return knolls(x + 7, z); },
                            .transform = {{400'210, 30, 0, 3'800'000, 0, -30}}});
    pack("a.zip/__MACOSX/._west.tif", {});
    write_packed("/vsizip/" + (folder / "a.zip/README.txt").string(), "Heights of the valley.\n");
    const Imported both = must(load("a.zip"));
    EXPECT_EQ(size_of(both), glm::ivec2(14, 5));
    expect_heights(both, knolls);
    EXPECT_THAT(both, has_note("2 .tif files"));

    pack("b.zip/dem.tif", {.value = knolls});
    pack("b.zip/quality.tif", {});
    EXPECT_THAT(error_of(load("b.zip")),
                testing::AllOf(HasSubstr("b.zip/dem.tif"), HasSubstr("the same ground")));
    expect_heights(must(load("b.zip/dem.tif")), knolls);
    EXPECT_THAT(error_of(load("b.zip/absent.tif")), HasSubstr("no such file"));
}

TEST_F(FileKinds, ThatHoldNoMapAreRefusedWithTheCause) {
    write_packed("/vsizip/" + (folder / "words.zip/README.txt").string(), "Nothing here.\n");
    write_file(folder / "cut.zip", read_file(folder / "words.zip").substr(0, 40));
    write_file(folder / "points.xyz", "0 0 1\n1.7 0.3 2\n0.4 2.9 3\n3.1 0.1 4\n2.2 1.3 5\n");
    write_map(folder / "two.nc", {.band_count = 2}, "netCDF");
    write_map(folder / "whole.asc", {.size = {90, 90}, .value = knolls}, "AAIGrid");
    write_packed("/vsigzip/" + (folder / "cut.asc.gz").string(), read_file(folder / "whole.asc"));
    resize_file(folder / "cut.asc.gz", file_size(folder / "cut.asc.gz") / 2);
    for (const auto& [name, cause] : {std::pair("words.zip", "holds no heightmap"),
                                      {"cut.zip", "cut short"},
                                      {"cut.asc.gz", "cut short"},
                                      {"points.xyz", "gdal_grid"},
                                      {"two.nc", "gdal_translate 'NETCDF:"}})
        EXPECT_THAT(error_of(load(name)), HasSubstr(cause));
}

TEST_F(FileKinds, OfSeveralBandsGiveTheFirst) {
    write_map(folder / "sonar.tif", {.type = GDT_Float32, .value = knolls, .band_count = 2});
    const Imported imported = must(load("sonar.tif"));
    expect_heights(imported, knolls);
    EXPECT_THAT(imported, has_note("2 bands"));
}

double knolls_from_us_feet(int x, int z) {
    return knolls(x, z) * 1200 / 3937;
}

TEST_F(FileKinds, GiveTheUnitOfTheirVerticalSystem) {
    for (const auto& [name, driver] :
         {std::pair("a.tif", "GTiff"), {"a.asc", "AAIGrid"}, {"a.nc", "netCDF"}, {"a.gpkg", "GPKG"}}) {
        SCOPED_TRACE(name);
        write_map(folder / name, {.value = knolls, .epsg = 26911, .vertical_epsg = 6360}, driver);
        expect_heights(must(load(name)), knolls_from_us_feet, 0.001);
        expect_heights(must(load(name, {.height_unit = HeightUnit::metre})), knolls);
    }
    write_file(folder / "a.vrt", R"(<VRTDataset rasterXSize="7" rasterYSize="5"><SRS>EPSG:26911+6360</SRS>
        <VRTRasterBand dataType="Int16" band="1"><SimpleSource><SourceFilename relativeToVRT="1">a.asc</SourceFilename>
        </SimpleSource></VRTRasterBand></VRTDataset>)");
    expect_heights(must(load("a.vrt")), knolls_from_us_feet, 0.001);
}

TEST_F(FileKinds, AGzippedGridKeepsThePrjBesideIt) {
    write_map(
        folder / "a.asc",
        {.value = knolls, .epsg = 2229, .vertical_epsg = 6360, .transform = {{6.5e6, 10, 0, 1.9e6, 0, -10}}},
        "AAIGrid");
    write_packed("/vsigzip/" + (folder / "b.asc.gz").string(), read_file(folder / "a.asc"));
    const std::string prj = read_file(folder / "a.prj");
    for (const std::string& path : {(folder / "b.prj").string(), (folder / "b.PRJ").string(),
                                    "/vsigzip/" + (folder / "b.prj.gz").string()}) {
        SCOPED_TRACE(path);
        write_packed(path, prj);
        const Imported imported = must(load("b.asc.gz"));
        EXPECT_NEAR(imported.grid.shape.spacing_m.x, 3.048, 1e-3);
        expect_heights(imported, knolls_from_us_feet, 0.001);
        remove(folder / std::filesystem::path(path).filename().string());
    }
    EXPECT_THAT(must(load("b.asc.gz")), has_note("no coordinate system"));
}

TEST_F(FileKinds, AnArchiveGivesItsDeepestSamplesAndSaysSo) {
    write_map(folder / "shade.tif",
              {.size = {90, 90}, .type = GDT_Byte, .value = [](int x, int) { return x; }});
    for (const auto& [name, driver] : {std::pair("dem.asc", "AAIGrid"), {"dem.png", "PNG"}}) {
        const std::string zip = fmt::format("{}.zip", driver);
        write_map(folder / name, {.type = GDT_UInt16, .value = knolls}, driver);
        for (const char* entry : {name, "shade.tif"})
            write_packed("/vsizip/" + (folder / zip / entry).string(), read_file(folder / entry));
        const Imported imported = must(load(zip));
        expect_heights(imported, knolls);
        EXPECT_THAT(imported, testing::AllOf(has_note(zip + "/" + name + "' for heights"),
                                             has_note(zip + "/shade.tif' picks")));
    }
}

TEST_F(FileKinds, AFolderIsReadIfGdalKnowsIt) {
    write_map(folder / "a.zarr", {.value = knolls}, "Zarr");
    for (const char* name : {"a.zarr", "a.zarr/"}) expect_heights(must(load(name)), knolls);
    create_directory(folder / "plain");
    EXPECT_THAT(error_of(load("plain")), HasSubstr("is a folder"));
}

}  // namespace
}  // namespace talus::test
