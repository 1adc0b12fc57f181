#include <png.h>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {
namespace {

class ToolMaterials : public testing::Test {
protected:
    /// A plain of 64 m in two layers: the west half is grass, and the east half sand.
    ToolMaterials() {
        must(make_world({65, 65, {1, 1}}, [](int /*x*/, int /*z*/) {
                 return 10;
             }).save(folder / "plain.talus"));
        std::vector<std::uint8_t> mask(64);
        std::fill(mask.begin() + 32, mask.end(), 255);
        png_image image{.version = PNG_IMAGE_VERSION, .width = 64, .height = 1, .format = PNG_FORMAT_GRAY};
        EXPECT_NE(png_image_write_to_file(&image, (folder / "east.png").c_str(), 0, mask.data(), 0, nullptr),
                  0);
        write_file(folder / "plain.r32", std::string(std::size_t{4} * 65 * 65, '\0'));
        write_scene("plain.talus");
    }

    void write_scene(const std::string& terrain, const std::string& more = "") const {
        write_file(folder / "scene.toml", "[terrain]\nfile = '" + terrain +
                                              "'\nspacing = 1\n[look]\nsun = [100, 20]\nexposure = 1\n"
                                              "[[light]]\nposition = [1, 20, 3]\n[[layer]]\nname = "
                                              "'grass'\n[[layer]]\nname = 'sand'\nmask = 'east.png'\n" +
                                              more);
    }

    std::string talus(const Arguments& arguments) const { return output_of(arguments, {folder.path()}); }
    AppearanceInfo baked(const std::string& name) const {
        return must(World::open(folder / name)).appearance_info();
    }

    std::vector<std::uint8_t> grey_pixels(const std::string& name) const {
        png_image image{.version = PNG_IMAGE_VERSION};
        EXPECT_NE(png_image_begin_read_from_file(&image, (folder / name).c_str()), 0) << name;
        EXPECT_EQ(image.format, PNG_FORMAT_GRAY);
        std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
        EXPECT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);
        return pixels;
    }

    ScratchFolder folder;
};

TEST_F(ToolMaterials, AfterSunsetTwiceTheSkyLightIsOneStopOfExposure) {
    const auto picture = [&](const Arguments& given) {
        talus(Arguments{"render", "-o", "a.png", "--size=8x8", "--eye=32,30,32", "--look=32,10,31",
                        "--sun=270,-1", "--haze=off", "--quality=low"} +
              given);
        return read_file(folder / "a.png");
    };
    const std::string brighter = picture({"plain.talus", "--exposure=1"});
    EXPECT_FALSE(picture({"plain.talus"}) == brighter);
    EXPECT_TRUE(picture({"plain.talus", "--sky-light=2"}) == brighter);
    write_file(folder / "dusk.toml", "[terrain]\nfile = 'plain.talus'\n[look]\nsky-light = 2\n");
    EXPECT_TRUE(picture({"dusk.toml"}) == brighter);
    talus({"bake", "dusk.toml", "-o", "dusk.talus"});
    EXPECT_TRUE(picture({"dusk.talus"}) == brighter);
}

TEST_F(ToolMaterials, BakeStoresAScenesLookAndKeepsItWhenBakingAgain) {
    Look look{.sun_azimuth_degrees = 100,
              .sun_elevation_degrees = 20,
              .exposure_stops = 1,
              .lights = {{{1, 20, 3}}}};
    for (const char* terrain : {"plain.talus", "plain.r32"}) {
        write_scene(terrain, "height = 'east.png'\ndisplacement = 0.5\n");
        talus({"bake", "scene.toml", "-o", "a.talus"});
        EXPECT_EQ(baked("a.talus").look, look);
        EXPECT_EQ(baked("a.talus").layers.at(1).name, "sand");
    }
    std::filesystem::remove(folder / "east.png");
    talus({"bake", "a.talus", "--spacing", "2", "-o", "wide.talus"});
    talus({"bake", "wide.talus", "--fog", "0.01", "-o", "foggy.talus"});
    look.fog.density_per_m = 0.01;
    EXPECT_EQ(baked("foggy.talus").look, look);
    EXPECT_EQ(must(must(World::open(folder / "foggy.talus")).layer_weights_at({100, 9}))[1], 1);

    const auto info = nlohmann::json::parse(talus({"info", "foggy.talus", "--spacing", "3", "--json"}));
    EXPECT_EQ(info["layers"][1]["name"], "sand");
    EXPECT_GT(info["displacement"]["max"], 0.1);
    EXPECT_LE(info["displacement"]["max"], 0.25);
    EXPECT_THAT(talus({"info", "foggy.talus"}),
                testing::HasSubstr("1: sand, repeats every 4 m, displaces by 0.5 m"));

    talus({"bake", "plain.r32", "--spacing", "1", "-o", "bare.talus"});
    EXPECT_FALSE(baked("bare.talus").look);
}

TEST_F(ToolMaterials, ABakedWorldIsDrawnAsItsSceneUntilAFlagSaysOtherwise) {
    talus({"bake", "scene.toml", "-o", "a.talus"});
    const auto picture = [&](Arguments arguments) {
        arguments.insert(arguments.end(), {"-o", "a.png", "--size=16x16"});
        talus(arguments);
        return read_file(folder / "a.png");
    };
    const std::string of_scene = picture({"render", "scene.toml"});
    EXPECT_EQ(picture({"render", "a.talus"}), of_scene);
    EXPECT_NE(picture({"render", "a.talus", "--exposure=0"}), of_scene);
}

TEST_F(ToolMaterials, LabelsAreTheLayersAlongACameraPath) {
    write_file(folder / "path.csv", "time,x,y,z,qx,qy,qz,qw\n0,32,20,63,0,0,0,1\n");
    talus({"render", "scene.toml", "--camera-path", "path.csv", "--size=16x16", "-o", "/dev/null", "--labels",
           "l%d.png", "--stats", "s%d.json"});
    const std::vector<std::uint8_t> labels = grey_pixels("l0.png");
    EXPECT_EQ(labels.at(0), 255);
    EXPECT_EQ(labels.at(16 * 15), 0);
    EXPECT_EQ(labels.at(16 * 15 + 15), 1);
    EXPECT_TRUE(nlohmann::json::parse(read_file(folder / "s0.json"))["passes"].contains("light_ms"));
}

TEST_F(ToolMaterials, AnExportedSplatMapGivesTheSameWeightsAgain) {
    std::string ruled;
    std::string plain =
        "[terrain]\nfile = 'hills.talus'\n[materials]\nsplat = ['w.png', 'w_2.png']\n[[layer]]\n[[layer]]\n";
    for (const char* rule :
         {"slope = [25, 90]\n", "altitude = [5, 8]\naltitude-blend = 3\n", "slope = [0, 10]\n"}) {
        ruled += std::string("[[layer]]\n") + rule;
        plain += "[[layer]]\n";
    }
    must(make_world({65, 65, {1, 1}}, [](int x, int z) {
             return (x * x + z * z) / 300.0;
         }).save(folder / "hills.talus"));
    write_scene("hills.talus", ruled);
    write_file(folder / "plain.toml", plain);
    EXPECT_THAT(talus({"export", "scene.toml", "--map", "splat", "-o", "w.png"}),
                testing::HasSubstr("w.png G: sand"));
    talus({"bake", "scene.toml", "-o", "a.talus"});
    talus({"bake", "plain.toml", "-o", "b.talus"});
    const World first = must(World::open(folder / "a.talus"));
    const World second = must(World::open(folder / "b.talus"));
    for (int z = 0; z < 65; z += 4)
        for (int x = 0; x < 65; x += 4)
            ASSERT_THAT(must(second.layer_weights_at({x, z})),
                        testing::Pointwise(testing::FloatNear(0.01f), must(first.layer_weights_at({x, z}))));
    EXPECT_EQ(must(second.layer_weights_at({0, 0}))[4], 1);
}

TEST_F(ToolMaterials, WhatCannotRunOrWouldLoseATextureIsRefused) {
    for (const Arguments& flags : std::vector<Arguments>{{"--fxaa=on", "--msaa=4"},
                                                         {"--labels=l.png", "--msaa=4"},
                                                         {"--normals=derivatives", "--path=compute"},
                                                         {"--labels=east.png"},
                                                         {"--labels=l.jpg"}}) {
        Arguments arguments{"render", "scene.toml", "-o", "a.png"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        EXPECT_EQ(run_tool(arguments, {folder.path()}).status, 2) << flags[0];
    }
    EXPECT_EQ(run_tool({"export", "scene.toml", "--map=splat", "-o", "east.png"}, {folder.path()}).status, 2);
    std::filesystem::remove(folder / "east.png");
    const ToolRun run = run_tool({"bake", "scene.toml", "-o", "a.talus"}, {folder.path()});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, testing::HasSubstr("layer 'sand', mask: cannot open 'east.png'"));
    EXPECT_FALSE(exists(folder / "a.talus"));
}

}  // namespace
}  // namespace talus::test
