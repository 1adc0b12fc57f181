#include <csignal>

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include "support/results.hpp"
#include "support/waiting.hpp"
#include "talus/camera_path.hpp"
#include "tool/run_tool.hpp"
#include "viewer/viewer_window.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

LookAt view_of(RunningViewer& viewer) {
    return viewer.scene().camera.applied_to({});
}

glm::dvec3 sight_of(const LookAt& view) {
    return glm::normalize(view.target_m - view.eye_m);
}

/// Whether the terrain shows somewhere down the right side, between the margins.
bool has_gap_between_right_panels(const Picture& window, const Picture& photo) {
    constexpr int inset_px = 30;
    for (int y = inset_px; y < window.size_px.y - inset_px; ++y) {
        const std::size_t at = std::size_t{4} * ((y + 1) * window.size_px.x - inset_px);
        if (std::equal(&window.color[at], &window.color[at + 3], &photo.color[at])) return true;
    }
    return false;
}

TEST_F(ViewerWindow, SaysPlainlyThatThereIsNoDisplay) {
    const ToolRun run = run_tool({"view", "hills.talus"}, {folder.path(), {"DISPLAY=", "WAYLAND_DISPLAY="}});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err,
                testing::MatchesRegex("talus: error: there is no display[^\n]*talus render[^\n]*\n"));
}

TEST_F(ViewerWindow, ShowsPhotographsAndCopiesOneAndTheSamePicture) {
    std::filesystem::rename(folder / "hills.talus", folder / "it's $HOME.talus");
    RunningViewer viewer(Arguments{"it's $HOME.talus", "--error=4"} + small, folder);
    EXPECT_TRUE(viewer.scene().renderer.detail.morph);
    viewer.press({"Tab"});
    viewer.drag({120, 60}, {130, 70});
    viewer.press({"Tab", "h", "p"});
    const std::string photo = viewer.await("Wrote ");
    EXPECT_EQ(photo, "it's $HOME-photo.png");
    const Picture rendered = render(viewer);
    EXPECT_TRUE(looks_the_same(read_color(folder / photo), rendered));
    EXPECT_FALSE(looks_the_same(read_color(folder / photo), viewer.capture())) << "the panels are showing";
    viewer.press({"Tab", "p"});
    EXPECT_EQ(viewer.await("Wrote "), "it's $HOME-photo-2.png");
    viewer.press({"Escape"});
    wait_until("the window shows the view", [&] { return looks_the_same(viewer.capture(), rendered); });
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, FliesOrbitsAndWalks) {
    RunningViewer viewer(hills + small, folder);
    viewer.press({"Tab"});
    const LookAt start = view_of(viewer);
    viewer.hold("d", [&] { wait_until("it moves", [&] { return view_of(viewer).eye_m.x > 650; }); });
    const LookAt moved = view_of(viewer);
    EXPECT_EQ(glm::dvec2(moved.eye_m.y, moved.eye_m.z), glm::dvec2(400, 1200));
    EXPECT_LT(glm::distance(sight_of(moved), sight_of(start)), 1e-4);

    viewer.press({"Home"});
    viewer.drag({120, 60}, {150, 60});
    const LookAt turned = view_of(viewer);
    EXPECT_EQ(turned.eye_m, start.eye_m);
    EXPECT_GT(sight_of(turned).x, 0.2);

    viewer.press({"Home", "2"});
    const LookAt around = view_of(viewer);
    viewer.drag({120, 60}, {150, 60});
    viewer.turn_wheel(1);
    const LookAt orbited = view_of(viewer);
    EXPECT_LT(glm::distance(orbited.target_m, around.target_m), 0.01);
    EXPECT_LT(orbited.eye_m.x, 500);
    EXPECT_NEAR(glm::distance(around.eye_m, around.target_m) / glm::distance(orbited.eye_m, orbited.target_m),
                1.2, 1e-3);

    viewer.press({"3"});
    const glm::dvec3 eye_m = view_of(viewer).eye_m;
    EXPECT_NEAR(eye_m.y - world.height_at({eye_m.x, eye_m.z}).value_or(0), 1.7, 0.01);
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, ThePanelChangesSettingsAndLeavesTheCameraAlone) {
    constexpr glm::ivec2 rule_px(190, 98);
    constexpr glm::ivec2 error_px(190, 122);
    RunningViewer viewer(hills + Arguments{"--size=560x260"}, folder);
    const LookAt start = view_of(viewer);
    viewer.drag(error_px, {330, 200});
    EXPECT_EQ(viewer.scene().renderer.pixel_error, max_pixel_error);

    viewer.hold("ctrl", [&] { viewer.click(error_px); });
    viewer.enter("3.21");  // As keys, these would choose cameras.
    EXPECT_EQ(viewer.scene().renderer.pixel_error, 3.21);
    viewer.press({"bracketright"});
    EXPECT_EQ(viewer.scene().renderer.pixel_error, 6.42);

    viewer.click(rule_px);
    viewer.click(rule_px + glm::ivec2(0, 98));
    EXPECT_EQ(viewer.scene().renderer.detail.lod, Lod::edge);
    viewer.keep_screenshot("edge_rule");
    EXPECT_EQ(view_of(viewer).eye_m, start.eye_m);
    EXPECT_EQ(view_of(viewer).target_m, start.target_m);
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, ThePanelsEditALayerAndLeaveRoomForItsLegend) {
    constexpr glm::ivec2 roughness_px(190, 483);
    write_file(folder / "layers.toml",
               "[terrain]\nfile = 'hills.talus'\n[[layer]]\nname = 'grass'\ncolor = [0.1, 0.3, 0]\n"
               "[[layer]]\nname = 'rock'\nslope = [30, 90]\n");
    RunningViewer viewer({"layers.toml", "--error=8", "--show=layers", "--size=800x500"}, folder);
    viewer.hold("ctrl", [&] { viewer.click(roughness_px); });
    viewer.enter("0.25");
    viewer.keep_screenshot("layers");
    viewer.press({"ctrl+shift+s"});
    viewer.enter("tuned");
    viewer.await("Saved tuned.toml");
    EXPECT_EQ(must(load_scene(folder / "tuned.toml")).materials.layers.at(0).style.roughness, 0.25);
    EXPECT_THAT(viewer.messages(), testing::Not(HasSubstr("Reloaded")));
    viewer.press({"p"});
    const Picture photo = read_color(folder / viewer.await("Wrote "));
    EXPECT_TRUE(has_gap_between_right_panels(viewer.capture(), photo));
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, StepsThroughEveryRuleAndView) {
    RunningViewer viewer(hills + small + Arguments{"--path=compute", "--max-triangles=20000"}, folder);
    for (const Show show :
         {Show::plain, Show::wireframe, Show::factors, Show::levels, Show::error, Show::shadow, Show::ao,
          Show::layers, Show::albedo, Show::shaded, Show::normals}) {
        viewer.press({"v"});
        EXPECT_EQ(viewer.scene().look.show, show);
    }
    viewer.press(Arguments(7, "shift+v") + Arguments{"Tab"});
    for (const Lod lod : {Lod::fixed, Lod::distance, Lod::exponential, Lod::edge, Lod::chunks, Lod::error}) {
        viewer.press({"l"});
        EXPECT_EQ(viewer.scene().renderer.detail.lod, lod);
        expect_to_show_what_it_copies(viewer);
    }
    EXPECT_THAT(viewer.messages(), testing::Not(HasSubstr("warning")));
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, AFrozenSelectionHasNothingBehindIt) {
    RunningViewer viewer(
        Arguments{"hills.talus", "--eye=640,300,640", "--look=640,0,340", "--show=normals", "--error=1"} +
            small,
        folder);
    const auto drawn_pixels = [&] {
        viewer.press({"p"});
        const Picture photo = read_color(folder / viewer.await("Wrote "));
        int count = 0;
        for (std::size_t at = 3; at < photo.color.size(); at += 4) count += photo.color[at] > 0 ? 1 : 0;
        return count;
    };
    viewer.press({"Tab", "f"});
    viewer.copied_command();  // Once it answers, the panels are out of the drag's way.
    for (int drag = 0; drag < 2; ++drag) viewer.drag({40, 75}, {196, 75});
    const int frozen = drawn_pixels();
    viewer.press({"f"});
    EXPECT_LT(frozen, drawn_pixels() / 4);
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, SavesASceneAndFollowsEditsToIt) {
    RunningViewer viewer(hills + small, folder);
    viewer.press({"Tab", "ctrl+s"});
    viewer.enter("my view");
    viewer.await("Saved my view.toml");
    const Scene saved = must(load_scene(folder / "my view.toml"));
    EXPECT_EQ(saved.renderer.pixel_error, 1) << "a flag for drawing is not stored";
    EXPECT_EQ(saved.camera.eye_m, glm::dvec3(640, 400, 1200));

    write_file(folder / "my view.toml", "[terrain]\nfile = 'hills.talus'\n[detail]\nerror = \n");
    EXPECT_THAT(viewer.await("warning: "), HasSubstr("line 4"));
    EXPECT_EQ(viewer.scene().renderer.pixel_error, 4);

    write_file(folder / "my view.toml", "# Mine\n[terrain]\nfile = 'hills.talus'\n[look]\nsky = false\n");
    viewer.await("Reloaded my view.toml");
    EXPECT_FALSE(viewer.scene().look.sky);

    const std::string unfinished = "[terrain]\nfile = 'hills.talus'\n[look";
    write_file(folder / "my view.toml", unfinished);
    viewer.await("warning: ");
    viewer.press({"bracketright", "ctrl+s", "Return", "Escape"});
    expect_clean_exit(viewer);
    EXPECT_EQ(read_file(folder / "my view.toml"), unfinished)
        << "replacing an edit that it has not read takes a click";
}

TEST_F(ViewerWindow, OpensWhatIsDroppedOnIt) {
    constexpr glm::ivec2 importance_row_px(190, 410);
    constexpr glm::ivec2 elsewhere_px(190, 100);
    RunningViewer viewer(hills + Arguments{"--lod=edge", "--size=320x440"}, folder);
    write_file(folder / "notes.txt", "no terrain");
    viewer.drop(folder / "notes.txt", elsewhere_px);
    EXPECT_THAT(viewer.await("warning: "), HasSubstr("notes.txt"));
    EXPECT_EQ(viewer.scene().terrain.filename(), "hills.talus");

    std::filesystem::copy(fixture("ramp16.png"), folder / "a ramp.png");
    viewer.drop(folder / "a ramp.png", importance_row_px);
    viewer.await("Opened a ramp.png");
    EXPECT_EQ(viewer.scene().terrain.filename(), "hills.talus");
    EXPECT_EQ(viewer.scene().importance_file.filename(), "a ramp.png");

    viewer.drop(folder / "a ramp.png", elsewhere_px);
    // The importance map is unsaved, so it asks.
    wait_until("it is discarded", [&] {
        viewer.press({"ctrl+d"});
        return !viewer.is_marked_unsaved();
    });
    const Scene scene = viewer.scene();
    EXPECT_EQ(scene.terrain.filename(), "a ramp.png");
    EXPECT_EQ(scene.renderer.detail.lod, Lod::edge);
    EXPECT_EQ(scene.importance_file, "");
    viewer.press({"Tab"});
    expect_to_show_what_it_copies(viewer);
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, KeepsARecordingAndEditsEvenWhenInterrupted) {
    RunningViewer viewer(hills + small, folder);
    viewer.press({"Tab", "r", "c", "bracketright"});
    viewer.click({120, 75});
    viewer.hold("e", [&] { wait_until("it rises", [&] { return view_of(viewer).eye_m.y > 450; }); });
    viewer.press({"Home"});
    viewer.hold("a", [&] { wait_until("it moves", [&] { return view_of(viewer).eye_m.x < 600; }); });
    viewer.signal(SIGINT);
    viewer.await("Wrote hills-path.csv");
    viewer.await("Saved the world as hills-edited.talus");
    viewer.wait();

    const Scene rescued = must(load_scene(folder / "hills-edited.toml"));
    EXPECT_EQ(rescued.terrain, folder / "hills-edited.talus");
    EXPECT_EQ(rescued.renderer.pixel_error, 8);
    EXPECT_NE(must(must(World::open(folder / "hills-edited.talus")).read_grid()).codes,
              must(world.read_grid()).codes);
    const std::vector<TimedPose> poses = must(read_camera_path(folder / "hills-path.csv"));
    EXPECT_EQ(poses.front().eye_m, glm::dvec3(640, 400, 1200));
    EXPECT_TRUE(std::ranges::any_of(poses, [](const TimedPose& pose) { return pose.eye_m.y > 400; }));
    EXPECT_LT(poses.back().eye_m.x, 640);
}

TEST_F(ViewerWindow, SurvivesResizingAndMinimising) {
    RunningViewer viewer(hills + small + Arguments{"--msaa=4"}, folder);
    for (const glm::ivec2 size_px : {glm::ivec2(1, 1), {900, 3}, {333, 217}}) {
        viewer.resize(size_px);
        wait_until("it draws at that size", [&] { return view_of(viewer).size_px == size_px; });
    }
    viewer.keep_screenshot("small");
    viewer.press({"Tab"});
    expect_to_show_what_it_copies(viewer);
    viewer.minimise();
    viewer.restore();
    viewer.press({"v"});
    expect_to_show_what_it_copies(viewer);
    expect_clean_exit(viewer);
}

TEST_F(ViewerWindow, SurvivesLosingItsSwapchainAndSurface) {
    // A sanitizer's symbolizer would inherit the preloaded module, and fail to start.
    RunningViewer viewer(
        hills + small, folder,
        {"LD_PRELOAD=" TALUS_FLAKY_DISPLAY, "ASAN_OPTIONS=verify_asan_link_order=0:symbolize=0"});
    viewer.press({"Tab", "v"});
    expect_to_show_what_it_copies(viewer);
    for (const char* loss : {"images lost in acquiring", "surface lost in acquiring",
                             "images lost in presenting", "surface lost in presenting"})
        EXPECT_THAT(viewer.messages(), HasSubstr(loss));
    expect_clean_exit(viewer);
}

}  // namespace
}  // namespace talus::test
