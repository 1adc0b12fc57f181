#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"
#include "talus/file_lock.hpp"
#include "viewer/document/document.hpp"

namespace talus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using viewer::SaveFiles;
using viewer::SaveSubject;

/// Any file that is no world stands for a heightmap of a plain at 10 m.
class ViewerSaving : public testing::Test {
protected:
    ViewerSaving() {
        write_file(folder / "plain.png", "heights");
        must(plain_at(10).save(folder / "plain.talus"));
    }

    static World plain_at(double height_m) {
        return make_world({33, 33}, [&](int /*x*/, int /*z*/) { return height_m; });
    }

    static Result<viewer::Terrain> cover(const World& bare, const Scene& scene) {
        const World world =
            scene.materials.empty()
                ? bare
                : must(bare.with(must(make_appearance(settings_without_pictures(scene.materials)))));
        return viewer::Terrain{.world = world,
                               .first_view = scene.camera.applied_to({{1, 90, 2}, {16, 0, 16}}),
                               .cover_again = [bare](const Scene& edited) { return cover(bare, edited); },
                               .files = {scene.terrain}};
    }

    static Result<viewer::Terrain> open_terrain(const Scene& scene) {
        return cover(scene.terrain.extension() == ".talus" ? must(World::open(scene.terrain)) : plain_at(10),
                     scene);
    }

    void open(const std::filesystem::path& input, const std::vector<Setting>& flags = {}) {
        const Scene scene = must(load_scene(input, flags));
        document = std::make_unique<viewer::Document>(
            viewer::Opening{input, flags, {}, scene, must(open_terrain(scene))}, open_terrain,
            [](const Scene& /*scene*/, const auto& /*world*/) { return Result<>(); }, notices);
    }

    void open_scene(const std::string& text, const std::vector<Setting>& flags = {}) {
        write_file(scene_file, text);
        open(scene_file, flags);
    }

    template <class Condition>
    void poll_until(const std::string& what, Condition holds) {
        wait_until(what, [&] {
            document->poll();
            return holds();
        });
    }

    void finish() {
        poll_until("the editor is idle", [&] { return !document->editor.is_busy(); });
    }

    void sculpt() {
        document->editor.begin_stroke();
        document->editor.apply(Raise{{{16, 16}, 5}, 3});
        finish();
    }

    void tune(const std::function<void(Scene&)>& change) const {
        Scene scene = document->scene();
        change(scene);
        document->change(scene);
    }

    SaveFiles usual() const { return document->usual_files(SaveSubject::scene).value_or(SaveFiles()); }

    void save(const SaveFiles& files, bool overrules = false) {
        EXPECT_TRUE(document->save(files, overrules)) << last_notice();
        finish();
    }

    std::string objection_to(const SaveFiles& files) const {
        return document->objection_to(files).value_or(outputs::Objection()).cause;
    }

    std::string await_question() {
        poll_until("a file is held back", [&] { return document->held_file().has_value(); });
        return document->held_file().value_or(viewer::HeldFile()).threatened_parts;
    }

    void await_notice(const std::string& text) {
        poll_until(text, [&] { return last_notice() == text; });
    }

    std::string last_notice() { return notices.current().empty() ? "" : notices.current().back().text; }
    double stored_height_m(const std::string& name) const {
        return must(World::open(folder / name)).height_at({16, 16}).value_or(0);
    }

    const std::string on_world = "[terrain]\nfile = 'plain.talus'\n";
    const std::string layers =
        "[[layer]]\nname = 'grass'\n[[layer]]\nname = 'road' # Mine\nslope = [80, 90]\n";
    ScratchFolder folder;
    std::filesystem::path scene_file = folder / "level.toml";
    viewer::Notices notices;
    std::unique_ptr<viewer::Document> document;
};

TEST_F(ViewerSaving, OneSaveKeepsEverythingAndNothingElseChanges) {
    create_directory(folder / "store");
    write_file(folder / "store/real.toml",
               "# Level 1\n[terrain]\nfile = './plain.png'\nspacing = 1\n" + layers);
    create_symlink("store/real.toml", scene_file);
    open(scene_file, {{"quality", "low"}, {"show", "normals"}, {"eye", "3,50,4"}, {"water-level", "2"}});
    EXPECT_FALSE(document->has_unsaved_changes());
    sculpt();
    tune([](Scene& scene) {
        scene.materials.layers[1].style.roughness = 0.5;
        scene.look.haze = false;
    });
    document->time_s = 7;
    EXPECT_EQ(document->unsaved_parts(), "the ground, the look and the layers");

    save(usual());
    EXPECT_FALSE(document->has_unsaved_changes());
    EXPECT_TRUE(is_symlink(scene_file));
    EXPECT_EQ(read_file(scene_file),
              "# Level 1\n[terrain]\n# file = './plain.png'\nfile = \"level.talus\"\n# spacing = 1\n" +
                  layers + "roughness = 0.5\n\n[look]\nhaze = false\n");
    const World stored = must(World::open(folder / "level.talus"));
    EXPECT_EQ(stored.appearance_info().layers.at(1).style.roughness, 0.5);
    EXPECT_EQ(must(stored.provenance()).command, "view");

    open(scene_file);
    EXPECT_NEAR(document->world().height_at({16, 16}).value_or(0), 13, 0.01);
    sculpt();
    save(usual());
    EXPECT_NEAR(stored_height_m("level.talus"), 16, 0.01);
    EXPECT_THAT(folder.names(),
                ElementsAre("level.talus", "level.toml", "plain.png", "plain.talus", "store"));
}

TEST_F(ViewerSaving, AWorldKeepsItsOwnMaterialsUnderAScenes) {
    must(must(plain_at(10).with(must(make_appearance({.layers = {{.name = "baked"}}}))))
             .save(folder / "plain.talus"));
    open_scene(on_world + layers);
    document->editor.apply(Paint{.brush = {{16, 16}, 5}, .layer = 1});
    finish();
    save(usual());
    EXPECT_EQ(read_file(scene_file), on_world + layers);
    EXPECT_EQ(must(World::open(folder / "plain.talus")).appearance_info().layers.at(0).name, "baked");
    open(scene_file);
    EXPECT_GT(must(document->world().layer_weights_at({16, 16}))[1], 0.9);
}

TEST_F(ViewerSaving, TheCameraAndAPausedTimeAreStoredButLeaveNoMark) {
    open_scene(on_world, {{"eye", "3,50,4"}, {"fov", "30"}});
    document->camera.go_to({.eye_m = {3, 50, 4}, .target_m = {3, 50, 104}, .fov_degrees = 30});
    document->time_s = 7;
    document->is_paused = true;
    EXPECT_FALSE(document->has_unsaved_changes());
    save(usual());
    EXPECT_EQ(read_file(scene_file),
              on_world + "\n[camera]\neye = [3, 50, 4]\nlook = [3, 50, 104]\ntime = 7\n");
}

TEST_F(ViewerSaving, AFirstSceneTakesTheFlagsThatSayWhatIsInIt) {
    open(folder / "plain.png", {{"spacing", "2"}, {"sun", "9,8"}, {"quality", "low"}, {"size", "64x64"}});
    EXPECT_FALSE(document->usual_files(SaveSubject::scene));
    save(document->files_named(scene_file));
    const Scene saved = must(load_scene(scene_file));
    EXPECT_THAT(saved.given, ElementsAre("eye", "file", "look", "spacing", "sun"));
    EXPECT_EQ(saved.terrain, folder / "plain.png");
    EXPECT_EQ(saved.import.spacing_m, glm::dvec2(2));
}

TEST_F(ViewerSaving, AFirstSceneOfASculptedHeightmapReloadsWithoutTheImportFlags) {
    open(folder / "plain.png", {{"height-range", "0,50"}});
    sculpt();
    save(document->files_named(scene_file));
    write_file(scene_file, read_file(scene_file) + "[look]\nsky = false\n");
    poll_until("the scene is read", [&] { return !last_notice().starts_with("Saved"); });
    EXPECT_EQ(last_notice(), "Reloaded level.toml");
    EXPECT_FALSE(document->scene().look.sky);
}

TEST_F(ViewerSaving, ANewNameLeavesTheOldFilesAlone) {
    open_scene(on_world + layers);
    sculpt();
    save(document->files_named(folder / "copy.toml"));
    EXPECT_EQ(read_file(scene_file), on_world + layers);
    EXPECT_EQ(stored_height_m("plain.talus"), 10);
    EXPECT_EQ(must(load_scene(folder / "copy.toml")).terrain, folder / "copy.talus");
    EXPECT_THAT(objection_to(document->files_named(scene_file)), HasSubstr("exists"));
    EXPECT_THAT(objection_to(document->files_named(folder / "plain.talus")), HasSubstr("exists"));
}

TEST_F(ViewerSaving, NothingThatWasReadIsReplacedAndOthersWorkOnlyWhenAsked) {
    open(folder / "plain.png");
    sculpt();
    create_symlink("plain.png", folder / "alias.talus");
    EXPECT_FALSE(document->save({.world = folder / "alias.talus"}, true));
    EXPECT_EQ(read_file(folder / "plain.png"), "heights");

    const SaveFiles dug{.world = folder / "dug.talus"};
    save(dug);
    open(folder / "plain.png");
    sculpt();
    sculpt();
    EXPECT_THAT(objection_to(dug), HasSubstr("holds edits"));
    EXPECT_FALSE(document->save(dug));
    save(dug, true);
    EXPECT_NEAR(stored_height_m("dug.talus"), 16, 0.01);
}

TEST_F(ViewerSaving, AFileThatAnotherProgramChangedIsNotReplacedInSilence) {
    open_scene(on_world);
    sculpt();
    {
        const FileLock others = must(FileLock::acquire(folder / "plain.talus"));
        ASSERT_TRUE(document->save(usual()));
        document->poll();
        must(plain_at(30).save(folder / "plain.talus"));
    }
    finish();
    EXPECT_THAT(last_notice(), HasSubstr("another program"));
    EXPECT_EQ(stored_height_m("plain.talus"), 30);
    EXPECT_EQ(await_question(), "the ground");
    document->decide_on_held_file(false);

    tune([](Scene& scene) { scene.renderer.pixel_error = 2; });
    write_file(scene_file, on_world + "half typed");
    EXPECT_THAT(objection_to(usual()),
                testing::ContainsRegex("changed '.*plain.talus.*changed '.*level.toml"));
    save(usual(), true);
    EXPECT_NEAR(stored_height_m("plain.talus"), 13, 0.01);
    EXPECT_EQ(objection_to(usual()), "");
}

TEST_F(ViewerSaving, AnyChangeHoldsBackAFileThatIsOpenedWhichThenShowsWhatWasSaved) {
    open_scene(on_world + layers);
    tune([](Scene& scene) { scene.materials.layers[0].style.roughness = 0.5; });
    document->open(folder / "plain.png");
    EXPECT_EQ(await_question(), "the layers");
    document->decide_on_held_file(false);

    document->open(scene_file);
    await_question();
    save(usual());
    await_notice("Opened level.toml");
    EXPECT_EQ(document->scene().materials.layers[0].style.roughness, 0.5);
    EXPECT_FALSE(document->has_unsaved_changes());
}

TEST_F(ViewerSaving, AReloadKeepsTuningPaintAndHistoryOrAsks) {
    open_scene(on_world + layers);
    document->editor.apply(Paint{.brush = {{16, 16}, 5}, .layer = 1});
    finish();
    tune([](Scene& scene) { scene.materials.layers[1].style.color = {1, 0, 0}; });
    const std::string grass = "[[layer]]\nname = 'grass'\ncolor = [0, 1, 0]\n";
    write_file(scene_file, on_world + grass + "[[layer]]\nname = 'snow'\naltitude = [900, inf]\n" +
                               "[[layer]]\nname = 'road'\nslope = [80, 90]\n");
    await_notice("Reloaded level.toml");
    EXPECT_EQ(document->scene().materials.layers.at(2).style.color, glm::dvec3(1, 0, 0));
    EXPECT_GT(must(document->world().layer_weights_at({16, 16}))[2], 0.9);
    document->editor.undo();
    finish();
    EXPECT_EQ(must(document->world().layer_weights_at({16, 16}))[2], 0);
    EXPECT_EQ(document->unsaved_parts(), "the layers");

    write_file(scene_file, on_world + grass);
    EXPECT_EQ(await_question(), "the layers");
    document->decide_on_held_file(true);
    await_notice("The paint of 'road' is hidden until a layer has that name again");
    EXPECT_FALSE(document->has_unsaved_changes());
}

TEST_F(ViewerSaving, StoredPaintFollowsALayerThatIsRenamedButNotOneThatIsReplaced) {
    const auto paint_share = [&] { return must(document->world().layer_weights_at({16, 16}))[1]; };
    const std::string grass = on_world + "[[layer]]\nname = 'grass'\n";
    open_scene(on_world + layers);
    document->editor.apply(Paint{.brush = {{16, 16}, 5}, .layer = 1});
    finish();
    save(usual());

    open(scene_file);
    write_file(scene_file, grass + "[[layer]]\nname = 'track'\nslope = [80, 90]\n");
    await_notice("The paint of 'road' is now that of 'track'");
    EXPECT_GT(paint_share(), 0.9);
    EXPECT_EQ(document->unsaved_parts(), "the ground");
    save(usual());
    open(scene_file);
    EXPECT_GT(paint_share(), 0.9);

    write_file(scene_file, grass + "[[layer]]\nname = 'snow'\naltitude = [900, inf]\n");
    await_notice("The paint of 'track' is hidden until a layer has that name again");
    EXPECT_EQ(paint_share(), 0);
    EXPECT_FALSE(document->has_unsaved_changes());
}

}  // namespace
}  // namespace talus::test
