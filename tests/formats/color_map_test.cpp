#include <numbers>
#include <span>

#include <ogr_spatialref.h>

#include "formats/importing.hpp"
#include "io/raster/import/place/placement.hpp"
#include "talus/load_materials.hpp"

namespace talus::test {
namespace {

class ColorMap : public testing::Test {
protected:
    ColorMap() {
        OGRSpatialReference degrees;
        degrees.importFromEPSG(4326);
        map = {{11, 11, {1113, 1106}}, Georeference{wkt_of(degrees), {10, 0.1}, {0.01, -0.01}}};
    }

    /// In Web Mercator, whose metres near the equator are angles times the Earth's radius. It has 50 pixels
    /// for each 0.05 degrees, from `west_degrees` and a latitude of 0.11 on. Red is 2 a column and green 2 a
    /// row.
    static SourceMap photo(double west_degrees, GDALDataType type = GDT_Byte) {
        constexpr double m_per_degree = 6'378'137 * std::numbers::pi / 180;
        const double step = type == GDT_Byte ? 2 : 2 * 257;
        return {.size = {60, 120},
                .type = type,
                .value = [=](int x, int /*z*/) { return step * x; },
                .epsg = 3857,
                .transform = {{west_degrees * m_per_degree, m_per_degree / 1000, 0, 0.11 * m_per_degree, 0,
                               -m_per_degree / 1000}},
                .band_count = 3,
                .further_values = {[=](int /*x*/, int z) { return step * z; }}};
    }

    Result<DecodedMaterials> read(const SourceMap& source) const {
        write_map(folder / "photo.tif", source);
        return read_materials({.color_map = folder / "photo.tif"}, map);
    }

    ScratchFolder folder;
    MapFrame map;
};

TEST_F(ColorMap, IsWarpedByItsOwnGeoreferenceAndIsClearBeyondIt) {
    for (const GDALDataType type : {GDT_Byte, GDT_UInt16}) {
        SourceMap source = photo(9.99, type);
        // Blue is 0 everywhere, which alone makes no void.
        source.adjust_band = [](GDALRasterBandH band) { GDALSetRasterNoDataValue(band, 0); };
        const DecodedMaterials decoded = must(read(source));
        const Bitmap8& colors = decoded.settings.color_map;
        ASSERT_EQ(colors.size_px, glm::ivec2(101, 101));
        ASSERT_EQ(colors.channels, 4);
        EXPECT_THAT(decoded.notes, testing::IsEmpty());
        for (const glm::ivec2 at : {glm::ivec2(0, 0), glm::ivec2(45, 100), glm::ivec2(20, 70)}) {
            // The map's corner is 10 pixels into the photo, and so 9.5 from its first pixel's centre.
            const std::uint8_t* pixel = &colors.values.at(4 * (101 * at.y + at.x));
            EXPECT_NEAR(pixel[0], 2 * (at.x + 9.5), 0.6);
            EXPECT_NEAR(pixel[1], 2 * (at.y + 9.5), 0.6);
            EXPECT_EQ(pixel[3], 255);
        }
        EXPECT_EQ(colors.values.at(4 * (101 * 50 + 52) + 3), 0);
    }
}

TEST_F(ColorMap, OfFewerBitsThanItsTypeIsAsBrightAsInEight) {
    for (const int bits : {8, 10, 12, 14, 16}) {
        SCOPED_TRACE(bits);
        SourceMap source = photo(9.99, GDT_UInt16);
        source.value = [=](int /*x*/, int /*z*/) { return 160 * (std::exp2(bits) - 1) / 255; };
        source.further_values = {source.value, source.value, [](int /*x*/, int /*z*/) { return 65'535; }};
        source.band_count = 4;
        source.options = {"PHOTOMETRIC=RGB", "ALPHA=YES"};
        const DecodedMaterials warped = must(read(source));
        const DecodedMaterials stretched =
            must(read_materials({.color_map = folder / "photo.tif"}, {map.shape}));
        EXPECT_EQ(warped.notes.size(), bits == 16 ? 0 : 1);
        for (const DecodedMaterials& decoded : {warped, stretched})
            EXPECT_THAT(std::span(decoded.settings.color_map.values).first(4),
                        testing::ElementsAre(160, 160, 160, 255));
    }
}

TEST_F(ColorMap, WhoseWhiteIsZeroIsNoNegative) {
    SourceMap source = photo(9.99, GDT_UInt16);
    source.value = [](int /*x*/, int /*z*/) { return 10 * 257; };
    source.further_values.clear();
    source.band_count = 1;
    source.options = {"PHOTOMETRIC=MINISWHITE"};
    EXPECT_EQ(must(read(source)).settings.color_map.values.at(0), 245);
    EXPECT_EQ(must(read_materials({.color_map = folder / "photo.tif"}, {map.shape}))
                  .settings.color_map.values.at(0),
              245);
}

TEST_F(ColorMap, IsRefusedIfItMissesTheMap) {
    EXPECT_THAT(error_of(read(photo(10.2))),
                testing::AllOf(HasSubstr("photo.tif"), HasSubstr("outside the map")));
}

TEST_F(ColorMap, IsStretchedWithANoteIfEitherHasNoPlace) {
    SourceMap unplaced = photo(0);
    unplaced.transform.reset();
    unplaced.epsg = 0;
    EXPECT_THAT(must(read(unplaced)).notes, testing::ElementsAre(HasSubstr("as it has no georeference")));
    map.georeference.reset();
    const DecodedMaterials decoded = must(read(photo(50)));
    EXPECT_THAT(decoded.notes, testing::ElementsAre(HasSubstr("the terrain has no georeference")));
    EXPECT_EQ(decoded.settings.color_map.values, read_pixels(folder / "photo.tif"));
}

}  // namespace
}  // namespace talus::test
