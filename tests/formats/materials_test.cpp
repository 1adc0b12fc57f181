#include <ImfRgbaFile.h>
#include <fmt/core.h>

#include "formats/importing.hpp"
#include "support/web_server.hpp"
#include "talus/load_materials.hpp"

namespace talus::test {
namespace {

using testing::ElementsAre;

class MaterialPictures : public testing::Test {
protected:
    /// Two pixels: zeros, and then these values.
    std::filesystem::path picture(const std::string& name, const std::vector<double>& values,
                                  GDALDataType type = GDT_Byte,
                                  const std::function<void(SourceMap&)>& adjust = {}) const {
        const auto second = [](double value) { return [=](int x, int /*z*/) { return x * value; }; };
        SourceMap map = grey_picture(type, second(values[0]));
        map.size = {2, 1};
        map.band_count = static_cast<int>(values.size());
        for (const double value : std::span(values).subspan(1))
            map.further_values.emplace_back(second(value));
        if (adjust) adjust(map);
        write_map(folder / name, map);
        return folder / name;
    }

    static Result<DecodedMaterials> read(const SceneMaterials& materials) {
        return read_materials(materials, {{9, 9}});
    }
    static LayerSettings read_layer(const SceneLayer& layer) {
        return must(read({{layer}})).settings.layers.at(0);
    }

    static void make_opaque(SourceMap& map) {
        map.further_values.back() = [](int /*x*/, int /*z*/) { return 255; };
    }

    ScratchFolder folder;
};

TEST_F(MaterialPictures, AColourIsTheSameInEveryDepthAndFormat) {
    const auto with_palette = [](SourceMap& map) {
        map.adjust_band = [](GDALRasterBandH band) {
            GDALColorTableH table = GDALCreateColorTable(GPI_RGB);
            const std::array<GDALColorEntry, 2> entries{{{0, 0, 0, 255}, {255, 51, 102, 255}}};
            for (int index = 0; index < 2; ++index) GDALSetColorEntry(table, index, &entries.at(index));
            GDALSetRasterColorTable(band, table);
            GDALDestroyColorTable(table);
        };
    };
    // The linear values of those sRGB codes.
    const std::array<Imf::Rgba, 2> linear{{{0, 0, 0}, {1, 0.0331f, 0.1329f}}};
    {
        Imf::RgbaOutputFile exr((folder / "a.exr").c_str(), 2, 1, Imf::WRITE_RGB);
        exr.setFrameBuffer(linear.data(), 1, 2);
        exr.writePixels(1);
    }
    for (const std::filesystem::path& file :
         {picture("a.png", {255, 51, 102}), picture("b.png", {65'535, 13'107, 26'214}, GDT_UInt16),
          picture("c.png", {1}, GDT_Byte, with_palette), picture("d.tif", {1, 0.2, 0.4}, GDT_Float32),
          picture("e.tif", {15, 3, 6}, GDT_Byte, [](SourceMap& map) { map.options = {"NBITS=4"}; }),
          picture("infrared.tif", {255, 51, 102, 9, 9}), folder / "a.exr"})
        EXPECT_THAT(read_layer({.albedo = file}).albedo.values, ElementsAre(0, 0, 0, 255, 51, 102)) << file;
}

TEST_F(MaterialPictures, HeightsKeepSixteenBits) {
    EXPECT_THAT(read_layer({.height = picture("a.png", {12'345}, GDT_UInt16)}).height.values,
                ElementsAre(0, 12'345));
    EXPECT_THAT(read_layer({.height = picture("a.tif", {12'345 / 65'535.0}, GDT_Float32)}).height.values,
                ElementsAre(0, 12'345));
    EXPECT_THAT(read_layer({.height = picture("b.png", {3, 3, 3})}).height.values, ElementsAre(0, 3 * 257));
    EXPECT_EQ(read_layer({.height = fixture("ramp16_interlaced.png")}).height.values,
              read_layer({.height = fixture("ramp16.png")}).height.values);
    const DecodedMaterials metres = must(read({{{.height = picture("b.tif", {-7}, GDT_Float32)}}}));
    EXPECT_THAT(metres.settings.layers[0].height.values, ElementsAre(65'535, 0));
    EXPECT_THAT(metres.notes, ElementsAre(HasSubstr("beyond 0 and 1")));
}

TEST_F(MaterialPictures, SplatChannelsGoInOrderToLayersWithNoMask) {
    SceneMaterials materials{std::vector<SceneLayer>(9),
                             {picture("a.png", {10, 20, 30, 0}), picture("b.png", {40, 50, 60})}};
    materials.layers[1] = {.mask = picture("m.png", {1, 2, 3, 4}), .mask_channel = Channel::blue};
    materials.layers[8].name = "snow";
    EXPECT_THAT(error_of(read(materials)), HasSubstr("layer 'snow' is beyond the splat maps' 7 channels"));

    materials.layers[8].style.rule.min_altitude_m = 100;
    const AppearanceSettings settings = must(read(materials)).settings;
    std::vector<int> weights;
    for (const LayerSettings& layer : settings.layers) {
        const Bitmap8* map = layer.control ? &settings.control_maps.at(layer.control->map) : nullptr;
        weights.push_back(layer.control ? map->values.at(map->channels + layer.control->channel) : -1);
    }
    EXPECT_THAT(weights, ElementsAre(10, 3, 20, 30, 0, 40, 50, 60, -1));

    materials.layers.resize(7);
    EXPECT_THAT(must(read(materials)).notes, ElementsAre(HasSubstr("no layer is left")));
}

TEST_F(MaterialPictures, AnEmptyChannelDoesNotLeaveARuleNowhere) {
    const auto channels = [&](const std::function<void(SourceMap&)>& adjust) {
        SceneMaterials materials{std::vector<SceneLayer>(4),
                                 {picture("a.png", {1, 0, 55, 0}, GDT_Byte, adjust)}};
        materials.layers[1].style.rule.min_altitude_m = 100;
        materials.layers[2].style.rule.min_slope_degrees = 30;
        const DecodedMaterials decoded = must(read(materials));
        std::vector<int> taken;
        taken.reserve(decoded.settings.layers.size());
        for (const LayerSettings& layer : decoded.settings.layers)
            taken.push_back(layer.control ? layer.control->channel : -1);
        return taken;
    };
    // The values are multiplied by the column, so only the first column is unpainted.
    const auto widen = [](SourceMap& map) {
        map.size = {200, 1};
        map.further_values[1] = [](int x, int /*z*/) { return x > 0 ? 55 : 0; };
    };
    EXPECT_THAT(channels(widen), ElementsAre(0, -1, 2, 3));
    EXPECT_THAT(channels({}), ElementsAre(0, 1, 2, 3)) << "half is unpainted, and the rule fills that";
}

TEST_F(MaterialPictures, AnAlphaThatAPaintProgramAddedIsNoWeight) {
    SceneMaterials materials{std::vector<SceneLayer>(4),
                             {picture("a.png", {10, 20, 30, 0}, GDT_Byte, make_opaque)}};
    EXPECT_THAT(error_of(read(materials)), HasSubstr("opaque everywhere"));
    materials.splat_maps = {picture("all_fourth.png", {0, 0, 0, 0}, GDT_Byte, make_opaque)};
    EXPECT_TRUE(must(read(materials)).settings.layers[3].control);

    const SceneLayer grey{.mask = picture("grey.png", {7, 7, 7, 0}, GDT_Byte, make_opaque)};
    EXPECT_THAT(must(read({{grey}})).settings.control_maps.at(0).values, ElementsAre(0, 7));
}

TEST_F(MaterialPictures, ABadPictureNamesItsLayerAndPath) {
    SourceMap noisy =
        grey_picture(GDT_Byte, [](int x, int z) { return (x * x * 31 + z * z * z * 17 + x * z) % 251; });
    noisy.size = {200, 200};
    for (const auto& [name, driver] : {std::pair("cut.png", "PNG"), std::pair("cut.jpg", "JPEG")}) {
        write_map(folder / name, noisy, driver);
        resize_file(folder / name, file_size(folder / name) / 2);
    }
    write_file(folder / "words.png", "no picture");
    write_file(
        folder / "huge.vrt",
        R"(<VRTDataset rasterXSize="900000" rasterYSize="900000"><VRTRasterBand dataType="Byte" band="1"/></VRTDataset>)");
    for (auto [layer, cause] : std::vector<std::pair<SceneLayer, std::string>>{
             {{.albedo = folder / "absent.png"}, "No such file"},
             {{.albedo = folder / "cut.png"}, "cut short"},
             {{.albedo = folder / "cut.jpg"}, "cut short"},
             {{.roughness_map = folder / "words.png"}, "is no picture"},
             {{.height = folder / "huge.vrt"}, "at most 16384"},
             {{.albedo = picture("bytes.tif", {200}, GDT_Float32)}, "from 0 to 1"},
             {{.normal = picture("bump.png", {9, 9, 9})}, "is grey"},
             {{.mask = picture("colours.png", {200, 0, 0})}, "channel = "},
             {{.mask = picture("flat.png", {200}), .mask_channel = Channel::alpha}, "has no alpha"}}) {
        layer.name = "rock";
        const SceneMaterials materials{{layer}};
        EXPECT_THAT(error_of(read(materials)),
                    testing::AllOf(HasSubstr("layer 'rock'"), HasSubstr(materials.files().at(0).string()),
                                   HasSubstr(cause)));
    }
}

TEST_F(MaterialPictures, NoPictureIsFetchedFromAServer) {
    const WebServer server;
    write_map(server.file("a.tif"), {});
    write_file(
        folder / "a.vrt",
        fmt::format(R"(<VRTDataset rasterXSize="7" rasterYSize="5"><VRTRasterBand dataType="Byte" band="1">
        <SimpleSource><SourceFilename>/vsicurl/{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
                    server.url("a.tif")));
    EXPECT_THAT(error_of(read({{{.albedo = folder / "a.vrt"}}})), HasSubstr("no local file"));
    EXPECT_THAT(error_of(read({.color_map = folder / "a.vrt"})), HasSubstr("no local file"));
}

}  // namespace
}  // namespace talus::test
