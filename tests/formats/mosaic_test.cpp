#include <cmath>

#include <gmock/gmock.h>

#include "formats/source_map.hpp"
#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/import.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;
using Paths = std::vector<std::filesystem::path>;

/// It crosses zero, which is what GDAL leaves in gaps.
double land(int x, int z) {
    return x * 3 - z * 2 + x * z % 5;
}

/// Part of a map of arc seconds, whose figures no double holds exactly.
SourceMap piece_of(const HeightFunction& whole, glm::ivec2 first, glm::ivec2 size) {
    constexpr double step = 1.0 / 3600;
    return {.size = size,
            .value = [=](int x, int z) { return whole(first.x + x, first.y + z); },
            .epsg = 4326,
            .transform = {{-113 + (first.x - 0.5) * step, step, 0, 37 - (first.y - 0.5) * step, 0, -step}}};
}

class Mosaic : public testing::Test {
protected:
    ScratchFolder folder;

    Paths write(const std::vector<SourceMap>& maps) {
        Paths paths;
        for (const SourceMap& map : maps)
            write_map(paths.emplace_back(folder / (std::to_string(paths.size()) + ".tif")), map);
        return paths;
    }

    std::filesystem::path write_vrt(const std::string& name, const Paths& paths) const {
        return build_vrt(folder / name, paths);
    }

    static HeightGrid load(const Paths& paths, const ImportSettings& settings = {}) {
        return must(read_grid(*must(open_heightmap(paths, settings))));
    }

    static std::vector<std::int32_t> codes_of(glm::ivec2 size, const HeightFunction& value) {
        std::vector<std::int32_t> codes = make_grid({size.x, size.y}, value).codes;
        for (std::int32_t& code : codes) code = code == HeightGrid::void_code ? code : code / 1024;
        return codes;
    }
};

TEST_F(Mosaic, OfPiecesThatShareTheirEdgesEqualsTheWhole) {
    for (const GDALDataType type : {GDT_Int16, GDT_Float32}) {
        std::vector maps{piece_of(land, {0, 0}, {61, 41}), piece_of(land, {30, 20}, {31, 21}),
                         piece_of(land, {0, 0}, {31, 21}), piece_of(land, {30, 0}, {31, 21}),
                         piece_of(land, {0, 20}, {31, 21})};
        for (SourceMap& map : maps) {
            map.type = type;
            map.adjust_band = [](GDALRasterBandH band) {
                GDALSetRasterScale(band, 0.25);
                GDALSetRasterOffset(band, 70);
                GDALSetRasterUnitType(band, "ft");
            };
        }
        const Paths paths = write(maps);
        const HeightGrid whole = load({paths[0]});
        const HeightGrid mosaic = load({paths.begin() + 1, paths.end()});
        EXPECT_EQ(mosaic.codes, whole.codes);
        EXPECT_EQ(std::pair(mosaic.offset_m, mosaic.step_m), std::pair(whole.offset_m, whole.step_m));
        EXPECT_NEAR(mosaic.shape.extent_m().x, whole.shape.extent_m().x, 1e-6);
        EXPECT_NEAR(mosaic.shape.extent_m().y, whole.shape.extent_m().y, 1e-6);
    }
}

TEST_F(Mosaic, JoinsWholeNumbersAndFloatsAndKeepsItsPlace) {
    std::vector maps{piece_of(land, {5, 3}, {4, 4}), piece_of(land, {0, 0}, {9, 3}),
                     piece_of(land, {0, 3}, {5, 4})};
    maps[1].type = GDT_Float32;
    const Paths paths = write(maps);
    const Imported mosaic = must(import_all(paths));
    expect_heights(mosaic, land);
    const glm::dvec2 first = mosaic.grid.georeference.value_or(Georeference{}).first_sample;
    EXPECT_NEAR(first.x, -113, 1e-9);
    EXPECT_NEAR(first.y, 37, 1e-9);
    EXPECT_THAT(error_of(import_all(paths, {.height_range = {{0, 9}}})), HasSubstr("Int16 and Float32"));
}

TEST_F(Mosaic, HasVoidsInItsGapsAsFilesOrAsAVrt) {
    const Paths paths = write({piece_of(land, {0, 0}, {10, 8}), piece_of(land, {12, 5}, {9, 6})});
    const auto expected = codes_of(
        {21, 11}, [](int x, int z) { return (x < 10 && z < 8) || (x >= 12 && z >= 5) ? land(x, z) : NAN; });
    EXPECT_EQ(load(paths).codes, expected);

    const auto vrt = write_vrt("both.vrt", paths);
    const std::string text = read_file(vrt);
    EXPECT_EQ(load({vrt}).codes, expected);
    EXPECT_EQ(read_file(vrt), text);
}

TEST_F(Mosaic, TakesTheLaterFileWhereTwoOverlapUnlessThatHasAVoid) {
    // The first file's no-data value is a height in the second.
    std::vector maps{piece_of([](int, int) { return 1; }, {0, 0}, {4, 2}),
                     piece_of([](int, int z) { return z == 0 ? 7 : 9; }, {2, 0}, {3, 2})};
    maps[0].adjust_band = [](GDALRasterBandH band) { GDALSetRasterNoDataValue(band, 7); };
    maps[1].adjust_band = [](GDALRasterBandH band) { GDALSetRasterNoDataValue(band, 9); };
    const Paths paths = write(maps);
    constexpr std::int32_t none = HeightGrid::void_code;
    EXPECT_EQ(load(paths).codes, (std::vector{1, 1, 7, 7, 7, 1, 1, 1, 1, none}));
    EXPECT_EQ(load(paths, {.no_data = 7}).codes, (std::vector{1, 1, 1, 1, none, 1, 1, 1, 1, none}));
    EXPECT_EQ(load(paths, {.no_data = NAN}).codes, (std::vector{1, 1, 7, 7, 7, 1, 1, 9, 9, 9}));
}

TEST_F(Mosaic, KeepsTheMaskOfAnyOneFile) {
    std::vector maps{piece_of(land, {0, 0}, {3, 2}), piece_of(land, {3, 0}, {3, 2})};
    maps[1].adjust_band = [](GDALRasterBandH band) {
        GDALCreateMaskBand(band, GMF_PER_DATASET);
        std::array<std::uint8_t, 6> shown{255, 0, 255, 255, 255, 255};
        ASSERT_EQ(
            GDALRasterIO(GDALGetMaskBand(band), GF_Write, 0, 0, 3, 2, shown.data(), 3, 2, GDT_Byte, 0, 0),
            CE_None);
    };
    const Paths paths = write(maps);
    const auto expected = codes_of({6, 2}, [](int x, int z) { return x == 4 && z == 0 ? NAN : land(x, z); });
    EXPECT_EQ(load(paths).codes, expected);
    EXPECT_EQ(load({paths[1], paths[0]}).codes, expected);
}

TEST_F(Mosaic, RefusesFilesThatDoNotFitTogether) {
    const auto beside = [](double x, double step = 30, double north = -30) {
        return std::array<double, 6>{400'000 + x, step, 0, 3'800'000, 0, north};
    };
    const auto halved = [](GDALRasterBandH band) { GDALSetRasterScale(band, 0.5); };
    const auto in_feet = [](GDALRasterBandH band) { GDALSetRasterUnitType(band, "ft"); };
    const std::vector<std::pair<SourceMap, const char*>> cases{
        {{.epsg = 0, .transform = std::nullopt}, "does not say where it lies"},
        {{.epsg = 32612}, "coordinate systems differ"},
        {{.epsg = 0}, "coordinate systems differ"},
        {{.adjust_band = halved}, "scales, offsets or units"},
        {{.adjust_band = in_feet}, "scales, offsets or units"},
        {{.transform = beside(210, 30.1)}, "30 x 30 and 30.1 x 30"},
        {{.transform = beside(213)}, "out of line by 0.1"},
        {{.transform = beside(210, 30, 30)}, "north-up"},
        {{.transform = beside(3e11)}, "beyond the limits"}};
    for (const auto& [second, cause] : cases)
        EXPECT_THAT(error_of(open_heightmap(write({{}, second}))),
                    testing::AllOf(HasSubstr(cause), HasSubstr("1.tif")));
    EXPECT_THAT(error_of(open_heightmap({folder / "0.tif", folder / "absent.tif"})),
                HasSubstr("cannot open"));
    EXPECT_THAT(error_of(open_heightmap({})), HasSubstr("at least one"));
}

TEST_F(Mosaic, RefusesAVrtThatHasLostItsFilesUnit) {
    SourceMap map = piece_of(land, {0, 0}, {40, 40});
    map.adjust_band = [](GDALRasterBandH band) { GDALSetRasterUnitType(band, "ft"); };
    EXPECT_THAT(error_of(open_heightmap(Paths{write_vrt("feet.vrt", write({map}))})),
                HasSubstr("add <UnitType>ft</UnitType>"));
}

TEST_F(Mosaic, FailsForAFileThatIsMissingOrDamaged) {
    const Paths paths = write({piece_of(land, {0, 0}, {40, 40}), piece_of(land, {40, 0}, {40, 40})});
    const auto inner = write_vrt("inner.vrt", paths);
    const auto outer = write_vrt("outer.vrt", {inner});
    ASSERT_EQ(load({outer}).codes, codes_of({80, 40}, land));
    const auto refusal = [](const Paths& inputs) {
        return error_of(
            open_heightmap(inputs).and_then([](const auto& source) { return read_grid(*source); }));
    };
    resize_file(paths[1], file_size(paths[1]) - 500);
    for (const Paths& inputs : {paths, {inner}, {outer}}) EXPECT_THAT(refusal(inputs), HasSubstr("1.tif"));
    write_file(paths[1], "no longer a map");
    for (const auto& vrt : {inner, outer}) EXPECT_THAT(refusal({vrt}), HasSubstr("1.tif"));
    remove(paths[1]);
    for (const auto& vrt : {inner, outer}) EXPECT_THAT(refusal({vrt}), HasSubstr("1.tif', which is missing"));
}

}  // namespace
}  // namespace talus::test
