#include "viewer/document/document.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

TEST(FileWatch, ReportsEachVersionOnceItHasSettled) {
    const ScratchFolder folder;
    write_file(folder / "scene.toml", "one");
    viewer::FileWatch watch(folder / "scene.toml");
    auto now = viewer::FileWatch::Clock::now();
    const auto has_changed = [&] { return watch.has_changed(now += viewer::FileWatch::settling_time); };
    EXPECT_FALSE(has_changed());

    write_file(folder / "scene.toml", "");
    EXPECT_FALSE(has_changed());
    write_file(folder / "scene.toml", "half written");
    EXPECT_FALSE(has_changed());
    EXPECT_TRUE(has_changed());
    EXPECT_FALSE(has_changed());

    // As an editor that saves by renaming.
    write_file(folder / "new", "same length!");
    std::filesystem::remove(folder / "scene.toml");
    EXPECT_FALSE(has_changed());
    EXPECT_FALSE(has_changed());
    std::filesystem::rename(folder / "new", folder / "scene.toml");
    EXPECT_FALSE(has_changed());
    EXPECT_TRUE(has_changed());
}

class ViewerDocument : public testing::Test {
protected:
    static Result<viewer::Terrain> open_terrain(const Scene& scene) {
        return World::open(scene.terrain).map([&](const World& world) {
            return viewer::Terrain{world, scene.camera.applied_to({{10, 500, 10}, {50, 0, 50}})};
        });
    }

    void save_plain(const std::string& name, double height_m) const {
        must(make_world({11, 11, {10, 10}}, [&](int /*x*/, int /*z*/) {
                 return height_m;
             }).save(folder / name));
    }

    void write_scene(const std::string& more) const {
        write_file(scene_file, "[terrain]\nfile = 'plain.talus'\n" + more);
    }

    viewer::Document open(const std::vector<Setting>& overrides = {}) {
        save_plain("plain.talus", 5);
        const Scene scene = must(load_scene(scene_file, overrides));
        const auto offer = [](const Scene& offered, const auto& /*world*/) -> Result<> {
            if (offered.renderer.samples == 8) return tl::unexpected(Error{"too many samples"});
            return {};
        };
        return {{scene_file, overrides, {}, scene, must(open_terrain(scene))}, open_terrain, offer, notices};
    }

    /// The last that it gave.
    std::string notice_after_reading(viewer::Document& document) {
        wait_until("a file arrives", [&] { return document.poll(); });
        return notices.current().back().text;
    }

    ScratchFolder folder;
    std::filesystem::path scene_file = folder / "scene.toml";
    viewer::Notices notices;
};

TEST_F(ViewerDocument, AnEditKeepsThePanelsOtherSettings) {
    write_scene("[detail]\nerror = 2\n");
    viewer::Document document = open();
    Scene tuned = document.scene();
    tuned.renderer.pixel_error = 8;
    tuned.look.show = Show::levels;
    document.change(tuned);

    write_scene("[detail]\nerror = 2 # A remark\n");
    notice_after_reading(document);
    EXPECT_EQ(document.scene().renderer.pixel_error, 8);
    write_scene("[detail]\nerror = 3\n");
    notice_after_reading(document);
    EXPECT_EQ(document.scene().renderer.pixel_error, 3);
    EXPECT_EQ(document.scene().look.show, Show::levels);
    EXPECT_EQ(document.unsaved_parts(), "the look");
}

TEST_F(ViewerDocument, AnEditMovesTheCameraOnlyIfItIsOfTheCamera) {
    const std::string camera = "[camera]\neye = [1, 90, 2]\nlook = [50, 0, 50]\n";
    write_scene(camera);
    viewer::Document document = open();
    document.camera.go_to({{70, 80, 90}, {0, 0, 0}});
    write_scene(camera + "[detail]\nerror = 3\n");
    EXPECT_EQ(notice_after_reading(document), "Reloaded scene.toml");
    EXPECT_EQ(document.scene().renderer.pixel_error, 3);
    EXPECT_EQ(document.camera.view().eye_m, glm::dvec3(70, 80, 90));

    write_scene("[camera]\neye = [3, 60, 4]\nlook = [50, 0, 50]\n");
    notice_after_reading(document);
    EXPECT_EQ(document.camera.view().eye_m, glm::dvec3(3, 60, 4));
}

TEST_F(ViewerDocument, AnEditKeepsATerrainFromAUrlOpen) {
    const std::string terrain = "[terrain]\nfile = 'https://host/plain.talus?key=1'\n";
    write_file(scene_file, terrain);
    save_plain("plain.talus", 5);
    const viewer::Terrain opened = must(open_terrain({.terrain = folder / "plain.talus"}));
    int openings = 0;
    viewer::Document document(
        {scene_file, {}, {}, must(load_scene(scene_file)), opened},
        [&](const Scene& /*scene*/) -> Result<viewer::Terrain> {
            ++openings;
            return opened;
        },
        [](const Scene& /*scene*/, const auto& /*world*/) { return Result<>(); }, notices);
    document.camera.go_to({{70, 80, 90}, {0, 0, 0}});
    write_file(scene_file, terrain + "[detail]\nerror = 3\n");
    EXPECT_EQ(notice_after_reading(document), "Reloaded scene.toml");
    EXPECT_EQ(document.camera.view().eye_m, glm::dvec3(70, 80, 90));
    EXPECT_EQ(openings, 0);

    document.open("https://host/other.talus?key=2");
    EXPECT_EQ(notice_after_reading(document), "Opened other.talus");
    EXPECT_EQ(openings, 1);
}

TEST_F(ViewerDocument, AFlagOverridesTheFileUntilAChangeToItIsSaved) {
    write_scene("");
    viewer::Document document = open({{"error", "2"}});
    write_scene("[detail]\nerror = 3\nlod = 'edge'\n");
    notice_after_reading(document);
    EXPECT_EQ(document.scene().renderer.pixel_error, 2);
    EXPECT_EQ(document.scene().renderer.detail.lod, Lod::edge);

    Scene tuned = document.scene();
    tuned.renderer.pixel_error = 5;
    document.change(tuned);
    ASSERT_TRUE(document.save({scene_file}));
    write_scene("[detail]\nerror = 3\n");
    notice_after_reading(document);
    EXPECT_EQ(document.scene().renderer.pixel_error, 3);
}

TEST_F(ViewerDocument, FollowsARebakedTerrainAndKeepsItsSettings) {
    write_scene("");
    viewer::Document document = open();
    Scene scene = document.scene();
    scene.renderer.pixel_error = 9;
    document.change(scene);
    save_plain("plain.talus", 800);
    EXPECT_EQ(notice_after_reading(document), "Reloaded plain.talus");
    EXPECT_EQ(document.world().info().max_m, 800);
    EXPECT_EQ(document.scene().renderer.pixel_error, 9);
    EXPECT_GT(document.camera.view().eye_m.y, 800);
}

TEST_F(ViewerDocument, WhatIsRefusedChangesNothing) {
    write_scene("[detail]\nerror = 2\n");
    viewer::Document document = open();
    write_scene("[detail]\nerror = 5\n[look]\nmsaa = 8\n");
    EXPECT_EQ(notice_after_reading(document), "too many samples");
    write_file(scene_file, "[terrain]\nfile = 'gone.talus'\n");
    EXPECT_THAT(notice_after_reading(document), HasSubstr("gone.talus"));
    EXPECT_FALSE(document.save({folder / "no folder/scene.toml"}));
    EXPECT_THAT(notices.current().back().text, HasSubstr("no folder"));
    EXPECT_EQ(document.scene_file(), scene_file);
    EXPECT_EQ(document.scene().terrain.filename(), "plain.talus");

    document.confirm_drawn();
    Scene scene = document.scene();
    scene.renderer.pixel_error = 0.1;
    document.change(scene);
    document.take_back({"out of memory"});
    EXPECT_EQ(document.scene().renderer.pixel_error, 2);
}

}  // namespace
}  // namespace talus::test
