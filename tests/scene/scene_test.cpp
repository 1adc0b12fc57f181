#include "talus/scene.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/vulkan/scene_settings.hpp"

namespace talus {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name.
inline void PrintTo(const Setting& setting, std::ostream* out) {
    *out << "--" << setting.name << "=" << setting.text;
}

}  // namespace talus

namespace talus::test {
namespace {

using Settings = std::vector<Setting>;
using testing::ElementsAre;

/// The importance map is left out, because its path may be spelled in more than one way. So are the
/// water and a model in place of the terrain, which scenery_test.cpp saves.
Settings texts_of(const Scene& scene) {
    Settings texts;
    for (const SettingInfo& setting : describe_settings(scene))
        if (setting.name != "importance" && setting.section != "water" && setting.section != subject_key)
            texts.push_back({setting.name, setting.text});
    return texts;
}

class Scenes : public testing::Test {
protected:
    Scene load(const std::string& text, const Settings& overrides = {}, const Scene& defaults = {}) const {
        write_file(path, "[terrain]\nfile = 'hills.tif'\n" + text);
        return must(load_scene(path, overrides, defaults));
    }

    Scene saved_and_loaded(const Scene& scene, const Scene& defaults = {}) const {
        must(save_scene(path, scene));
        return must(load_scene(path, {}, defaults));
    }

    /// No setting but the extent, FXAA and sharpening has its default, and no number is short in decimals.
    Scene unusual_scene() const {
        write_file(folder / "paint.png", read_file(fixture("ramp16.png")));
        return {.terrain = folder / "hills.tif",
                .import = {.spacing_m = {{0.1, 1 / 3.0}},
                           .height_range = {{-1e-7, 1e9}},
                           .height_unit = HeightUnit::us_survey_foot,
                           .no_data = -3.4028234e38,
                           .voids = Voids::hole,
                           .encoding = ColourEncoding::terrarium,
                           .raw_size = {{2, 262'145}},
                           .raw_type = RawType::int16,
                           .byte_order = ByteOrder::big,
                           .tile_y = TileY::north,
                           .tile_overlap_samples = 3,
                           .flip_rows = true,
                           .smooth = true},
                .origin_m = {{1e7, -0.1, 1 / 3.0}},
                .camera = {{{1e9, 0.1 + 0.2, -5e-324}}, {{4, 5, 6}}, {{0, 0, -1}}, 100 / 3.0, {{16'384, 1}}},
                .look = {-400.7,
                         std::nextafter(90.0, 0),
                         false,
                         false,
                         false,
                         Show::levels,
                         false,
                         false,
                         0.1,
                         -0.7,
                         {1e-5, 0.3, -1.1, 7.7, {0.1, 0.2, 0.3}},
                         {},
                         {},
                         1.7},
                .renderer = {{.pixel_error = std::nextafter(0.1, 1),
                              .path = Path::tessellation,
                              .shading = Shading::forward,
                              .occlusion_culling = false,
                              .samples = 4,
                              .detail = {.lod = Lod::edge,
                                         .morph = true,
                                         .max_triangles = 123'456'789'012,
                                         .factors = {2.1, 33.3, 7.7, 10.1, 20.2, 1e-9, 30.3,
                                                     DistanceCurve::smoothstep, 0.7,
                                                     FactorSpacing::fractional_even, InsideFactor::mean, 0.8,
                                                     1.1, nullptr, 2.2, 17},
                                         .chunk_distance = 1.3,
                                         .shading_cost = ShadingCost::medium,
                                         .max_model_triangles = 4321},
                              .normals = Normals::derivatives},
                             Quality::low,
                             false},
                .importance_file = folder / "paint.png",
                .time_s = -1 / 3.0};
    }

    ScratchFolder folder;
    std::filesystem::path path = folder / "scene.toml";
};

TEST_F(Scenes, AHeightmapIsASceneWithTheDefaults) {
    const Scene scene = must(load_scene("absent.tif"));
    EXPECT_EQ(scene.terrain, "absent.tif");
    EXPECT_TRUE(scene.renderer.detail == Detail());
    EXPECT_THAT(settings_of(scene), testing::IsEmpty());
}

TEST_F(Scenes, EachFlagSetsItsOwnMember) {
    const Settings flags{{"lod", "distance"},
                         {"morph", "on"},
                         {"max-triangles", "2e5"},
                         {"chunk-distance", "5"},
                         {"shading-cost", "low"},
                         {"min-factor", "2"},
                         {"max-factor", "40"},
                         {"factor", "7"},
                         {"near-distance", "10"},
                         {"far-distance", "20"},
                         {"falloff", "0.5"},
                         {"cutoff-distance", "30"},
                         {"distance-curve", "smoothstep"},
                         {"edge-pixels", "3"},
                         {"factor-spacing", "fractional-odd"},
                         {"inside", "mean"},
                         {"inside-scale", "0.8"},
                         {"normal-boost", "6"},
                         {"importance-strength", "9"},
                         {"patches", "11"}};
    const Detail expected{Lod::distance,
                          true,
                          200'000,
                          {2, 40, 7, 10, 20, 0.5, 30, DistanceCurve::smoothstep, 3,
                           FactorSpacing::fractional_odd, InsideFactor::mean, 0.8, 6, nullptr, 9, 11},
                          5,
                          ShadingCost::low};
    EXPECT_TRUE(must(load_scene("hills.tif", flags)).renderer.detail == expected);
}

TEST_F(Scenes, AFileFromWindowsHasNativeValues) {
    write_file(
        path,
        "\xEF\xBB\xBF# Mine\r\n[terrain]\r\nfile = 'maps/hills.tif'\r\nspacing = 2\r\nnodata = nan\r\n"
        "[camera]\r\neye = [1, 2.5, -3e2]\r\nsize = [640, 480]\r\n[detail]\r\nmax-triangles = 300_000\r\n"
        "morph = true\r\n[look]\r\nshow = \"wireframe\"\r\nsun = [90, 10]\r\nmsaa = 4\r\n");
    const Scene scene = must(load_scene(path));
    EXPECT_EQ(scene.terrain, folder / "maps/hills.tif");
    EXPECT_THAT(settings_of(scene), testing::ElementsAreArray(Settings{{"spacing", "2,2"},
                                                                       {"nodata", "nan"},
                                                                       {"eye", "1,2.5,-300"},
                                                                       {"size", "640x480"},
                                                                       {"max-triangles", "300000"},
                                                                       {"morph", "on"},
                                                                       {"show", "wireframe"},
                                                                       {"sun", "90,10"},
                                                                       {"msaa", "4"}}));
    const vulkan::RendererSettings renderer = vulkan::renderer_settings(scene, {.memory_bytes = 99});
    EXPECT_EQ(renderer.shading, Shading::forward);
    EXPECT_EQ(renderer.samples, VK_SAMPLE_COUNT_4_BIT);
    EXPECT_EQ(renderer.memory_bytes, 99U);
    EXPECT_TRUE(renderer.detail == scene.renderer.detail);
}

TEST_F(Scenes, TakeAValueInQuotesAsItsFlagDoes) {
    EXPECT_THAT(settings_of(load("[camera]\nsize = '640x360'\n[detail]\nerror = '2'\nmorph = 'on'")),
                ElementsAre(Setting{"size", "640x360"}, Setting{"error", "2"}, Setting{"morph", "on"}));
}

TEST_F(Scenes, AFlagGoesBeforeTheFileTheTierAndTheDefaults) {
    const Scene defaults{.renderer = {{.detail = {.morph = true, .max_triangles = 5000}}}};
    const std::string file = "[detail]\nquality = 'low'\nmax-triangles = 7000\n";
    EXPECT_EQ(load("", {}, defaults).renderer.detail.max_triangles, 5000U);
    EXPECT_EQ(load("[detail]\nquality = 'low'", {}, defaults).renderer.detail.max_triangles, 100'000U);
    EXPECT_EQ(load(file, {}, defaults).renderer.detail.max_triangles, 7000U);
    EXPECT_EQ(load(file, {{"max-triangles", "9000"}, {"quality", "high"}}).renderer.detail.max_triangles,
              9000U);

    const Scene scene = load(file, {{"quality", "medium"}}, defaults);
    EXPECT_EQ(scene.renderer.detail.max_triangles, 7000U);
    EXPECT_EQ(scene.renderer.detail.factors.greatest, 16);
    EXPECT_TRUE(scene.renderer.detail.morph);
}

TEST_F(Scenes, AFlagCanUndoWhatTheFileSays) {
    const Scene scene = load("spacing = 5\n[camera]\nfov = 20\n[factors]\nimportance = 'absent.png'",
                             {{"extent", "900"}, {"fov", "auto"}, {"importance", "none"}});
    EXPECT_THAT(settings_of(scene), ElementsAre(Setting{"extent", "900,900"}));
    EXPECT_EQ(scene.renderer.detail.factors.importance, nullptr);
}

TEST_F(Scenes, EverySettingSurvivesSavingExactly) {
    const Scene scene = unusual_scene();
    const Settings usual = texts_of({});
    for (const Setting& setting : texts_of(scene))
        EXPECT_EQ(std::ranges::count(usual, setting),
                  setting.name == "extent" || setting.name == "fxaa" || setting.name == "sharpen" ? 1 : 0)
            << setting.name;

    Scene loaded = saved_and_loaded(scene);
    EXPECT_EQ(texts_of(loaded), texts_of(scene));
    EXPECT_EQ(loaded.camera.eye_m, scene.camera.eye_m);
    ASSERT_NE(loaded.renderer.detail.factors.importance, nullptr);
    EXPECT_EQ(loaded.renderer.detail.factors.importance->size_px, glm::ivec2(8, 5));
    loaded.renderer.detail.factors.importance.reset();
    EXPECT_TRUE(loaded.renderer.detail == scene.renderer.detail);
}

TEST_F(Scenes, ASavedSceneIgnoresTheDefaults) {
    const Scene loaded = saved_and_loaded({.terrain = "hills.tif"}, unusual_scene());
    EXPECT_EQ(texts_of(loaded), texts_of({}));
    EXPECT_TRUE(loaded.renderer.detail == Detail());
}

TEST_F(Scenes, ASavedSceneLeavesItsTiersValuesToTheTier) {
    must(save_scene(path, load("", {{"quality", "low"}, {"max-factor", "64"}})));
    const Detail detail = must(load_scene(path, Settings{{"quality", "medium"}})).renderer.detail;
    EXPECT_EQ(detail.max_triangles, 300'000U);
    EXPECT_EQ(detail.shading_cost, ShadingCost::medium);
    EXPECT_EQ(detail.factors.greatest, 64);
}

TEST_F(Scenes, OneThatTheFirstReleaseSavedOpensWhole) {
    const Scene scene = must(load_scene(fixture("version1_scene.toml")));
    EXPECT_EQ(scene.terrain, fixture("version1.talus"));
    EXPECT_THAT(
        settings_of(scene),
        ElementsAre(Setting{"voids", "fill"}, Setting{"eye", "300,900,200"}, Setting{"look", "300,100,20"},
                    Setting{"size", "240x150"}, Setting{"time", "7.398"}, Setting{"error", "3"},
                    Setting{"quality", "high"}, Setting{"morph", "on"}, Setting{"water-level", "12"},
                    Setting{"show", "normals"}, Setting{"sun", "120,35"}));
    EXPECT_EQ(scene.materials,
              (SceneMaterials{
                  .layers = {{.name = "grass", .style = {.color = {0.1, 0.3, 0}}},
                             {.name = "rock", .style = {.rule = {.min_slope_degrees = 30}}, .noise_seed = 3}},
                  .height_blend = 0.5}));
    EXPECT_EQ(scene.look.lights.at(0).position_m, glm::dvec3(10, 20, 30));
    EXPECT_THAT(scene.models, ElementsAre(SceneModel{.recipe = {.file = fixture("post.obj")},
                                                     .places = {{20, std::nullopt, 5}, {30, std::nullopt, 6}},
                                                     .scale_m = 2}));
}

TEST_F(Scenes, AnyFileNameStaysText) {
    for (const char* name : {"it's \"ours\".tif", "back\\new\\.tif", "a\n[look]\nsky = false # .tif",
                             "Zürich 山.tif", "'''.tif", "auto", "none"}) {
        const Scene loaded = saved_and_loaded({.terrain = folder / name});
        EXPECT_EQ(loaded.terrain.filename(), name);
        EXPECT_TRUE(loaded.look.sky);
    }
}

TEST_F(Scenes, AProjectsFolderCanMove) {
    create_directories(folder / "old/scenes");
    must(save_scene(folder / "old/scenes/a.toml", {.terrain = folder / "old/maps/hills.tif"}));
    rename(folder / "old", folder / "new");
    EXPECT_EQ(must(load_scene(folder / "new/scenes/a.toml")).terrain.lexically_normal(),
              folder / "new/maps/hills.tif");
}

TEST_F(Scenes, ItsSettingsAreTheFewestThatDrawTheSame) {
    const Scene scene = load(
        "[detail]\nlod = 'fixed'\nquality = 'low'\nmorph = true\nmax-triangles = 0\n"
        "[factors]\nfactor = 3\nfalloff = 1");
    EXPECT_THAT(settings_of(scene), ElementsAre(Setting{"lod", "fixed"}, Setting{"quality", "low"},
                                                Setting{"max-triangles", "0"}, Setting{"factor", "3"}));
    const Settings unusual = settings_of(unusual_scene());
    EXPECT_EQ(settings_of(must(load_scene("hills.tif", unusual))), unusual);
}

TEST_F(Scenes, KeepAUrlAsItIsWritten) {
    const std::string url = "https://ann:pass@host/a//../hills.talus?key=b/c.toml";
    must(save_scene(path, must(load_scene(url))));
    EXPECT_EQ(must(load_scene(path)).terrain.string(), url);
    EXPECT_THAT(error_of(load_scene(url, Settings{{"nodata", "0"}})),
                testing::HasSubstr("not to a baked world"));
    EXPECT_THAT(error_of(load_scene(path, Settings{{"importance", url}})),
                testing::HasSubstr("cannot be a URL"));
}

}  // namespace
}  // namespace talus::test
