#include <gmock/gmock.h>

#include "support/results.hpp"
#include "viewer/viewer_window.hpp"

namespace talus::test {
namespace {

TEST_F(ViewerWindow, EditsUndoesSavesAndAsksBeforeQuittingOverEdits) {
    constexpr glm::ivec2 discard_px(200, 105);
    must(make_world({129, 129}, [](int /*x*/, int /*z*/) { return 10; }).save(folder / "plain.talus"));
    // A metre of the plain is two pixels.
    RunningViewer viewer({"plain.talus", "--eye=64,60,64", "--look=64,10,64", "--fov=90", "--size=400x200",
                          "--show=normals", "--morph=off"},
                         folder);
    viewer.press({"Tab", "c"});
    viewer.click({120, 100});
    viewer.click({280, 100});
    viewer.press({"ctrl+z", "ctrl+z", "ctrl+y", "u"});
    viewer.drag({180, 40}, {220, 40});
    viewer.press({"ctrl+e"});
    viewer.enter("dug");
    viewer.await("Saved the world as dug.talus");
    const World saved = must(World::open(folder / "dug.talus"));
    EXPECT_NEAR(saved.height_at({24, 64}).value_or(0), 6.8, 0.1);
    EXPECT_EQ(saved.height_at({104, 64}), 10);
    EXPECT_GT(saved.height_at({64, 34}), 10.3);
    expect_to_show_what_it_copies(viewer);

    viewer.press({"x"});
    viewer.click({280, 160});
    viewer.press({"ctrl+q", "Escape"});
    EXPECT_THAT(viewer.copied_command(), testing::HasSubstr("dug.talus"));
    viewer.press({"ctrl+q"});
    viewer.copied_command();  // Once it answers, it has asked.
    viewer.click(discard_px);
    EXPECT_EQ(viewer.wait(), 0) << viewer.messages();
    EXPECT_THAT(folder.names(), testing::ElementsAre("dug.talus", "hills.talus", "plain.talus"));
}

TEST_F(ViewerWindow, MarksAsksAboutAndSavesTheGroundAndTheSettingsTogether) {
    std::filesystem::copy(fixture("ramp16.png"), folder / "ramp.png");
    write_file(folder / "level.toml",
               "# Mine\n[terrain]\nfile = 'ramp.png'\nspacing = 2\nheight-range = [0, 9]\n");
    RunningViewer viewer({"level.toml", "--eye=7,20,4", "--look=7,0,3", "--size=240x150", "--show=normals"},
                         folder);
    EXPECT_FALSE(viewer.is_marked_unsaved());
    viewer.press({"Tab", "bracketright"});
    EXPECT_TRUE(viewer.is_marked_unsaved());
    viewer.press({"ctrl+q", "Escape", "bracketleft"});
    EXPECT_FALSE(viewer.is_marked_unsaved());

    viewer.press({"bracketright", "c"});
    viewer.click({120, 75});
    viewer.press({"ctrl+q", "ctrl+s"});
    EXPECT_EQ(viewer.wait(), 0) << viewer.messages();
    EXPECT_EQ(read_file(folder / "level.toml"),
              "# Mine\n[terrain]\n# file = 'ramp.png'\nfile = \"level.talus\"\n# spacing = 2\n"
              "# height-range = [0, 9]\n\n[detail]\nerror = 2\n");
    EXPECT_TRUE(must(World::open(folder / "level.talus")).info().has_edits);
}

}  // namespace
}  // namespace talus::test
