#include "talus/scene_changes.hpp"

#include <random>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"

namespace talus::test {
namespace {

class SceneChanges : public testing::Test {
protected:
    using Change = std::function<void(Scene&)>;

    Scene load(const std::string& text, const std::vector<Setting>& flags = {}) const {
        write_file(file, text);
        return must(load_scene(file, flags));
    }

    std::string changed(const std::string& text, const Change& change,
                        const std::vector<Setting>& flags = {}) const {
        const Scene before = load(text, flags);
        Scene after = before;
        change(after);
        return must(with_changes(must(read_scene_text(file)), before, after)).text;
    }

    static std::vector<std::string> keys_of(const std::vector<SceneChange>& changes) {
        std::vector<std::string> keys;
        keys.reserve(changes.size());
        for (const SceneChange& change : changes) keys.push_back(change.setting.name);
        return keys;
    }

    const std::string head = "[terrain]\nfile = 'hills.tif'\n";
    ScratchFolder folder;
    std::filesystem::path file = folder / "scene.toml";
};

TEST_F(SceneChanges, TouchOnlyTheirOwnValues) {
    const auto text = [](const std::string& look, const std::string& layer) {
        return "# Mine\n[look]\n" + look +
               "\n# Where from\n[terrain]\nfile = './maps/../hills.tif'\nspacing = 3e1\n\n[[layer]]\n"
               "name = 'Öl'\n[[layer]]\n  slope = [30, inf]  # steep\n" +
               layer;
    };
    const std::string original = text("sun = [ 120,\n  35 ] # noon\nexposure = 0.125   # dim\n", "");
    const std::vector<Setting> flags{
        {"quality", "low"}, {"show", "normals"}, {"spacing", "2"}, {"sky", "off"}};
    EXPECT_EQ(changed(original, [](Scene& /*scene*/) {}, flags), original);
    const Change tune = [](Scene& scene) {
        scene.look.sun_azimuth_degrees = 90;
        scene.look.exposure_stops = 1;
        scene.look.haze = false;
        scene.materials.layers[1].style.color = {1, 0.5, 0};
        scene.renderer.pixel_error = 2;
    };
    EXPECT_EQ(changed(original, tune, flags),
              text("sun = [90, 35] # noon\nexposure = 1       # dim\nhaze = false\n",
                   "  color = [1, 0.5, 0]\n\n[detail]\nerror = 2\n"));
}

TEST_F(SceneChanges, KeepInlineTablesDottedKeysAndWindowsText) {
    const Change tune = [](Scene& scene) {
        scene.look.sky = scene.look.haze = false;
        scene.materials.layers[0].style.size_m = 9;
        scene.materials.layers[1].style.size_m = 7;
    };
    EXPECT_EQ(changed("\xEF\xBB\xBFlook.sky = true\r\nterrain.file = 'a.tif'\r\n"
                      "layer = [{}, { name = '山é', size = 1, slope = [1, 2] }]",
                      tune),
              "\xEF\xBB\xBFlook.sky = false\r\nlook.haze = false\r\nterrain.file = 'a.tif'\r\n"
              "layer = [{size = 9}, { name = '山é', size = 7, slope = [1, 2] }]");
}

TEST_F(SceneChanges, KeepTheSourceOfANewTerrainAsComments) {
    const Change sculpt = [&](Scene& scene) {
        scene.terrain = folder / "dug.talus";
        scene.import = {};
    };
    EXPECT_EQ(changed("[terrain]\nfile = 'a.png' # Survey\nsmooth = true\nheight-range = [0,\n9]\n"
                      "origin = [1, 2, 3]\n",
                      sculpt, {{"smooth", "off"}}),
              "[terrain]\n# file = 'a.png' # Survey\nfile = \"dug.talus\"\n# smooth = true\n"
              "# height-range = [0,\n# 9]\norigin = [1, 2, 3]\n");
    EXPECT_EQ(changed("terrain = { spacing = 2, file = 'a.png', smooth = true }", sculpt),
              "# file = 'a.png'\n# spacing = 2\n# smooth = true\nterrain = { file = \"dug.talus\" }");
}

TEST_F(SceneChanges, LeaveATiersValuesToItAndStoreOnlyTheFlagsThatTheyNeed) {
    const Change lower = [](Scene& scene) {
        scene.renderer.quality = Quality::low;
        scene.renderer.detail = with_quality(scene.renderer.detail, Quality::low);
    };
    EXPECT_EQ(changed(head, lower), head + "\n[detail]\nquality = \"low\"\n");
    EXPECT_EQ(changed(head + "[look]\nfxaa = true\n", [](Scene& scene) { scene.renderer.samples = 4; },
                      {{"fxaa", "off"}, {"error", "9"}}),
              head + "[look]\nfxaa = false\nmsaa = 4\n");
    const std::string model = head + "[[model]]\nfile = 'a.glb'\nposition = [1, 2]\n";
    EXPECT_EQ(changed(model, [](Scene& scene) { scene.models[0].tessellation.factors.fixed = 3; }),
              model + "factor = 3\nlod = \"edge\"\n");
}

/// One of the ways that TOML allows of writing much the same scene.
std::string random_layout(std::mt19937& random) {
    const auto any_of = [&](const std::vector<std::string>& texts) { return texts[random() % texts.size()]; };
    const std::string end = any_of({"\n", "\r\n", "  # ü = [\n", "\t#\r\n\r\n"});
    const std::string sun = any_of({"[1,2]", "'1,2'", R"("""1,2""")", "[ 0x1," + end + "2e0, ]"});
    const std::string look = any_of({"look . 'sun'=" + sun, "look={\"sun\" = " + sun + "}", "look = { }",
                                     "[ look ]", "[look]" + end + "\tsun = " + sun, ""});
    const std::string mark = any_of({"", "\xEF\xBB\xBF"});
    return mark + "terrain = {file='é𝄞.tif', spacing=1_0}" + end + look +
           any_of({"", end, end + "[[layer]]"});
}

TEST_F(SceneChanges, AnyLayoutLoadsAsWhatWasWanted) {
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
        const std::string text = random_layout(random);
        Scene wanted;
        const std::string saved = changed(text, [&](Scene& scene) {
            scene.look.sun_azimuth_degrees = round / 7.0;
            scene.look.shadows = false;
            scene.import = {};
            for (SceneLayer& layer : scene.materials.layers) layer.style.rule.min_altitude_m = round;
            wanted = scene;
        });
        EXPECT_THAT(keys_of(changes_between(load(saved), wanted)), testing::IsEmpty()) << saved;
        EXPECT_GE(std::ranges::count(saved, '#'), std::ranges::count(text, '#') - 1) << saved;
    }
}

TEST_F(SceneChanges, AnotherFolderChangesOnlyRelativePathsAndKeepsTheirLinks) {
    create_directories(folder / "store/v2");
    create_directories(folder / "copies");
    create_directory_symlink("store/v2", folder / "maps");
    const auto text = [](const std::string& terrain, const std::string& splat) {
        return "[terrain]\nfile = " + terrain + " # Ours\n[materials]\nsplat = ['/far/a.png', " + splat +
               "]\n[[layer]]\nname = 'a.png'\nalbedo = 'none'\n";
    };
    const SceneText scene{file, text("'maps/hills.tif'", "'maps/../b.png'")};
    EXPECT_EQ(must(moved_to(scene, folder / "copy.toml")).text, scene.text);
    EXPECT_EQ(must(moved_to(scene, folder / "copies/copy.toml")).text,
              text("\"../maps/hills.tif\"", "\"../store/b.png\""));
}

TEST_F(SceneChanges, AMergeFollowsLayersAndModelsAndTellsWhatItCannotKeep) {
    const auto layer = [](const std::string& name) {
        return "[[layer]]\nname = '" + name + "'\nslope = [9, 90]\n";
    };
    const auto model = [](const std::string& place) {
        return "[[model]]\nfile = 'a.glb'\nposition = " + place + "\n";
    };
    const Scene base = load(head + layer("grass") + layer("road") + layer("mud") + model("[1, 1]"));
    Scene ours = base;
    ours.materials.layers[1].style.roughness = 0.25;
    ours.materials.layers[2].style.size_m = 9;
    ours.models[0].tessellation.shape = PatchShape::flat;
    ours.renderer.pixel_error = 8;
    ours.renderer.samples = 4;
    ours.look.haze = false;
    const MergedScene merged =
        merge_changes(base, ours,
                      load(head + "[detail]\nerror = 3\n[look]\nfxaa = true\n" + layer("grass") +
                           layer("snow") + layer("road") + "size = 5\n" + model("[2, 2]") + model("[1, 1]")));
    EXPECT_EQ(merged.scene.materials.layers[1].style.roughness, LayerStyle().roughness);
    EXPECT_EQ(merged.scene.materials.layers[2].style.roughness, 0.25);
    EXPECT_EQ(merged.scene.materials.layers[2].style.size_m, 5);
    EXPECT_EQ(merged.scene.models[0].tessellation.shape, PatchShape::pn);
    EXPECT_EQ(merged.scene.models[1].tessellation.shape, PatchShape::flat);
    EXPECT_FALSE(merged.scene.look.haze);
    EXPECT_EQ(merged.scene.renderer.pixel_error, 3);
    EXPECT_THAT(keys_of(merged.superseded), testing::ElementsAre("error"));
    EXPECT_THAT(keys_of(merged.lost), testing::ElementsAre("size", "msaa"));
}

}  // namespace
}  // namespace talus::test
