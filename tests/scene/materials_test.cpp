#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/vulkan/scene_settings.hpp"

namespace talus::test {
namespace {

class SceneMaterialFiles : public testing::Test {
protected:
    Result<Scene> load(const std::string& text, const std::vector<Setting>& overrides = {}) const {
        write_file(path, text + "\n[terrain]\nfile = 'hills.tif'\n");
        return load_scene(path, overrides);
    }

    ScratchFolder folder;
    std::filesystem::path path = folder / "scene.toml";
};

TEST_F(SceneMaterialFiles, EveryKeyIsReadAndSurvivesSavingElsewhere) {
    const Scene scene = must(load(R"([materials]
splat = ["a.png", "maps/b, c.png"]
color-map = "photo.tif"
color-map-share = 0.3
height-blend = 0.1
detail-spacing = 0.125
[[layer]]
name = "say \"auto\"\n[x]"
albedo = "t/a.jpg"
normal = "t/n.jpg"
normal-style = "directx"
roughness-map = "t/r.jpg"
height = "./none"
color = [0.1, 2, 0.30000000000000004]
roughness = 0.25
size = 7
normal-strength = 1.5
displacement = -0.4
shuffle = false
[[layer]]
noise = 0
noise-cells = 16
slope = [30, 60.5]
slope-blend = 3
altitude = [-20, inf]
altitude-blend = 9
mask = "m.png"
channel = "a"
[[layer]]
[[light]]
position = [1, 2, 3]
color = [1, 0.5, 0]
intensity = 4
range = 5
[[light]]
position = [6, 7, 8])"));
    const SceneMaterials expected{{{"say \"auto\"\n[x]",
                                    {{0.1, 2, 0.1 + 0.2}, 0.25, 7, 1.5, -0.4, false},
                                    folder / "t/a.jpg",
                                    folder / "t/n.jpg",
                                    true,
                                    folder / "t/r.jpg",
                                    folder / "none"},
                                   {.style = {.rule = {30, 60.5, 3, -20, max_height_m, 9}},
                                    .noise_seed = 0,
                                    .noise_cells = 16,
                                    .mask = folder / "m.png",
                                    .mask_channel = Channel::alpha},
                                   {}},
                                  {folder / "a.png", folder / "maps/b, c.png"},
                                  folder / "photo.tif",
                                  0.3,
                                  0.1,
                                  0.125};
    const std::vector<PointLight> lights{{{1, 2, 3}, {1, 0.5, 0}, 4, 5}, {{6, 7, 8}}};

    std::filesystem::create_directory(folder / "saved");
    must(save_scene(folder / "saved/copy.toml", scene));
    EXPECT_THAT(read_file(folder / "saved/copy.toml"), testing::HasSubstr("albedo = \"../t/a.jpg\""));
    for (Scene loaded : {scene, must(load_scene(folder / "saved/copy.toml"))}) {
        const auto tidy = [](auto&... files) { ((files = files.lexically_normal()), ...); };
        SceneMaterials& materials = loaded.materials;
        tidy(materials.color_map, materials.splat_maps.at(0), materials.splat_maps.at(1));
        for (SceneLayer& layer : materials.layers)
            tidy(layer.albedo, layer.normal, layer.roughness_map, layer.height, layer.mask);
        EXPECT_EQ(materials, expected);
        EXPECT_EQ(loaded.look.lights, lights);
    }
}

TEST_F(SceneMaterialFiles, AMistakeIsToldWithItsLine) {
    std::string many = "[materials]\nsplat = 'a.png'\n";
    for (int layer = 0; layer < 17; ++layer) many += "[[layer]]\n";
    for (const auto& [text, advice] : std::vector<std::pair<std::string, std::string>>{
             {"[[layer]]\ncolour = [1, 1, 1]", "line 2: [[layer]] has no 'colour'; did you mean color?"},
             {"[[layer]]\nnormals = 'n.png'", "did you mean normal?"},
             {"[[layer]]\nsplat = 'a.png'", "write splat = ... under [materials]"},
             {"[materials]\nalbedo = 'a.png'", "write albedo = ... under [[layer]]"},
             {"[materials]\ncolour-map = 'a.png'", "did you mean color-map?"},
             {"[[layers]]", "did you mean [[layer]]?"},
             {"\n[layer]", "line 2: start each layer with a line [[layer]]"},
             {"[[layer]]\ncolor = [120, 200, 80]", "line 2: color cannot be this array; give linear"},
             {"[[layer]]\nslope = [50, 20]", "the lower first"},
             {"[[layer]]\nnoise = 1\nnoise-cells = 3", "line 3: noise-cells cannot be '3'"},
             {"[[layer]]\n[[layer]]\nname = 'rock'", "line 2: layer 'rock' would lie nowhere"},
             {"[[layer]]\ndisplacement = 1", "line 1: layer 0 has nothing to displace by"},
             {"[[layer]]\nnoise = 1\nheight = 'h.png'", "both noise and a height"},
             {"[[layer]]\nchannel = 'r'", "has a channel but no mask"},
             {"[[layer]]\nalbedo = 'https://example.invalid/a.png'", "cannot be a URL"},
             {"[materials]\nsplat = ['a.png',\n 3]", "line 3: splat cannot be"},
             {"[materials]\nsplat = 'a.png'", "line 1: there is a splat map but no layer"},
             {many, "line 19: a scene may have up to 16 layers"},
             {"[[light]]\nrange = 3", "line 1: this light is nowhere"},
             {"[look]\nfxaa = true\nmsaa = 4", "--fxaa needs deferred shading"},
             {"[look]\nsharpen = 0.5\nmsaa = 4", "--sharpen needs deferred shading"},
             {"[look]\nnormals = 'derivatives'\n[drawing]\nshading = 'deferred'", "needs forward shading"}})
        EXPECT_THAT(error_of(load(text)),
                    testing::AllOf(testing::HasSubstr("scene.toml"), testing::HasSubstr(advice)));
}

TEST_F(SceneMaterialFiles, ABakedLookLiesUnderTheFileAndTheFlags) {
    const Look baked{.sun_azimuth_degrees = 10,
                     .shadows = false,
                     .haze_scale = 3,
                     .exposure_stops = 2,
                     .lights = {{{1, 2, 3}}}};
    // Both give the value that is the default anyway.
    const Scene scene = must(load("[look]\nshadows = true\nshow = 'albedo'", {{"exposure", "0"}}));
    EXPECT_EQ(
        with_baked_look(scene, baked).look,
        (Look{.sun_azimuth_degrees = 10, .show = Show::albedo, .haze_scale = 3, .lights = baked.lights}));

    must(save_scene(folder / "dark.toml", must(load("light = []"))));
    EXPECT_THAT(with_baked_look(must(load_scene(folder / "dark.toml")), baked).look.lights,
                testing::IsEmpty());
}

TEST_F(SceneMaterialFiles, TheLookSettingsReachTheLookAndTheRenderer) {
    const Scene scene =
        must(load("[look]\nao = false\nhaze-scale = 2\nfog = 0.001\nvalley-fog = 0.02\nfog-base = 300\n"
                  "fog-thickness = 40\nfog-color = [1, 0.5, 0.25]\nnormals = 'derivatives'"));
    EXPECT_EQ(
        scene.look,
        (Look{.ambient_occlusion = false, .haze_scale = 2, .fog = {0.001, 0.02, 300, 40, {1, 0.5, 0.25}}}));
    EXPECT_EQ(vulkan::renderer_settings(scene).shading, Shading::forward);
    EXPECT_EQ(vulkan::renderer_settings(scene).normals, Normals::derivatives);
    EXPECT_TRUE(vulkan::renderer_settings(must(load("", {{"fxaa", "on"}}))).fxaa);
    EXPECT_EQ(vulkan::renderer_settings(must(load("[look]\nsharpen = 0.25"))).sharpen, 0.25);
}

}  // namespace
}  // namespace talus::test
