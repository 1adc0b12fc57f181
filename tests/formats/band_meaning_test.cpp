// What a file says of its values: which band holds them, their unit, their direction and their mask.
#include <fmt/core.h>

#include "formats/importing.hpp"
#include "talus/load_materials.hpp"

namespace talus::test {
namespace {

using BandMeaning = Importing;

HeightFunction knolls_times(double factor) {
    return [=](int x, int z) { return factor * knolls(x, z); };
}

TEST_F(BandMeaning, DepthsLieBelowZero) {
    constexpr int msl_depth = 5715;
    write_map(folder / "axis.tif", {.value = knolls, .vertical_epsg = msl_depth});
    write_map(
        folder / "cf.nc",
        {.value = knolls,
         .adjust_band = [](GDALRasterBandH band) { GDALSetMetadataItem(band, "positive", "down", nullptr); }},
        "netCDF");
    write_map(folder / "a.bag",
              {.type = GDT_Float32,
               .value = knolls_times(-1),
               .vertical_epsg = msl_depth,
               .options = {"VAR_DATE=2020-01-01"}},
              "BAG");
    translate_map(folder / "a.bag", folder / "bag.tif", "-b 1");
    // This one has turned them already.
    translate_map(folder / "axis.tif", folder / "turned.vrt", "-a_srs EPSG:32611 -scale 0 1 0 -1");
    for (const char* name : {"axis.tif", "cf.nc", "a.bag", "bag.tif", "turned.vrt"}) {
        SCOPED_TRACE(name);
        expect_heights(must(load(name)), knolls_times(-1));
        build_vrt(folder / "all.vrt", {folder / name});
        expect_heights(must(load("all.vrt")), knolls_times(-1));
    }
    EXPECT_THAT(must(load("axis.tif")), has_note("holds depths"));
}

TEST_F(BandMeaning, AMapLaidOutInFeetHasHeightsInFeetUnlessItSaysOtherwise) {
    SourceMap map{.value = knolls, .epsg = 2229, .transform = {{6.5e6, 10, 0, 1.9e6, 0, -10}}};
    for (const auto& [name, driver] : {std::pair("a.tif", "GTiff"), {"a.asc", "AAIGrid"}}) {
        write_map(folder / name, map, driver);
        expect_heights(must(load(name)), knolls_times(1200.0 / 3937), 0.001);
        EXPECT_THAT(must(load(name)), has_note("as feet too"));
        expect_heights(must(load(name, {.height_unit = HeightUnit::metre})), knolls);
    }
    map.vertical_epsg = 5703;
    write_map(folder / "metres.tif", map);
    expect_heights(must(load("metres.tif")), knolls);
}

TEST_F(BandMeaning, AUnitInTheBandsMetadataCounts) {
    for (const char* key : {"ELEVATION_UNIT_NAME", "units"}) {
        write_map(folder / "a.tif", {.value = knolls, .adjust_band = [&](GDALRasterBandH band) {
                                         GDALSetMetadataItem(band, key, "Feet", nullptr);
                                     }});
        expect_heights(must(load("a.tif")), knolls_times(0.3048), 1e-9);
    }
}

TEST_F(BandMeaning, HeightsBehindDisplayColoursAreFound) {
    write_map(folder / "a.grd", {.type = GDT_Float32, .value = knolls}, "NWT_GRD");
    translate_map(folder / "a.grd", folder / "a.tif", "-ot Float32");
    // The format has 16 bits for the map's range.
    for (const char* name : {"a.grd", "a.tif"}) expect_heights(must(load(name)), knolls, 0.02);
}

TEST_F(BandMeaning, WhiteIsTheSummitAtAnyDepth) {
    const auto grey = [](int x, int z) { return 30.0 * x + z; };
    for (const auto& format : {std::pair(GDT_Byte, 1), {GDT_UInt16, 257}}) {
        SourceMap map = grey_picture(format.first, [&](int x, int z) { return format.second * grey(x, z); });
        map.options = {"PHOTOMETRIC=MINISWHITE"};
        write_map(folder / "a.tif", map);
        expect_heights(
            must(load("a.tif", {.height_range = {{0, 255}}})), [&](int x, int z) { return 255 - grey(x, z); },
            1e-9);
    }
    write_map(folder / "metres.tif",
              {.type = GDT_UInt16, .value = knolls, .options = {"PHOTOMETRIC=MINISWHITE"}});
    expect_heights(must(load("metres.tif")), knolls);
}

TEST_F(BandMeaning, AMaskOfOneBandMakesVoids) {
    write_map(
        folder / "a.tif",
        {.value = knolls, .band_count = 2, .further_values = {[](int x, int) { return x == 2 ? 0 : 255; }}});
    const auto source = [](int band) {
        return fmt::format(R"(<SimpleSource><SourceFilename relativeToVRT="1">a.tif</SourceFilename>
            <SourceBand>{}</SourceBand></SimpleSource>)",
                           band);
    };
    write_file(folder / "a.vrt",
               fmt::format(R"(<VRTDataset rasterXSize="7" rasterYSize="5"><VRTRasterBand dataType="Int16">{}
        <MaskBand><VRTRasterBand dataType="Byte">{}</VRTRasterBand></MaskBand></VRTRasterBand></VRTDataset>)",
                           source(1), source(2)));
    expect_heights(must(load("a.vrt")), [](int x, int z) { return x == 2 ? NAN : knolls(x, z); });
}

TEST_F(BandMeaning, ABadKeyDrawsGdalsWarningAndLeavesTheHeights) {
    const auto value = [](int x, int z) { return 100.0 + x + z; };
    write_map(folder / "good.tif", {.type = GDT_Byte, .value = value});
    // GTModelTypeGeoKey, whose count must be 1.
    std::string bytes = read_file(folder / "good.tif");
    bytes.at(bytes.find(std::string("\0\4\0\0\1\0\1\0", 8)) + 4) = 0;
    write_file(folder / "bad.tif", bytes);
    build_vrt(folder / "a.vrt", {folder / "good.tif"});
    write_file(folder / "good.tif", bytes);
    for (const auto& paths :
         {std::vector{folder / "bad.tif"}, {folder / "good.tif", folder / "bad.tif"}, {folder / "a.vrt"}}) {
        const Imported imported = must(import_all(paths));
        expect_heights(imported, value);
        EXPECT_THAT(imported, has_note("tags apparently corrupt"));
    }
    EXPECT_THAT(must(read_materials({.color_map = folder / "bad.tif"}, {})).notes,
                Contains(HasSubstr("GDAL warns")));
}

}  // namespace
}  // namespace talus::test
