#include <gmock/gmock.h>

#include "viewer/editing_desk.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;
using viewer::Command;
using viewer::Tool;

using ViewerBrushes = EditingDesk;

TEST_F(ViewerBrushes, AStrokeLeavesNoGapsAndIsOneStep) {
    toolbox.toggle(Tool::raise);
    drag({10, 20}, {50, 20});
    for (int x = 10; x <= 50; ++x) EXPECT_GT(height_m({x, 20}), 10.4) << x;
    EXPECT_EQ(height_m({30, 26}), 10);
    toolbox.toggle(Tool::lower);
    click({30, 50});
    EXPECT_NEAR(height_m({30, 50}), 9.5, 0.01);

    run(Command::undo);
    EXPECT_EQ(height_m({30, 50}), 10);
    EXPECT_TRUE(document.editor.has_unsaved_edits());
    run(Command::undo);
    EXPECT_EQ(height_m({10, 20}), 10);
    EXPECT_FALSE(document.editor.has_unsaved_edits());
    run(Command::redo);
    EXPECT_GT(height_m({50, 20}), 10.4);
}

TEST_F(ViewerBrushes, SmoothingSoftensACraterAndFlatteningFillsIt) {
    toolbox.toggle(Tool::crater);
    click({32, 32});
    EXPECT_NEAR(height_m({32, 32}), 5, 0.01);
    toolbox.toggle(Tool::smooth);
    click({32, 32});
    EXPECT_GT(height_m({32, 32}), 5.1);
    toolbox.toggle(Tool::flatten);
    drag({10, 32}, {50, 32});
    EXPECT_NEAR(height_m({32, 32}), 10, 0.01);
}

TEST_F(ViewerBrushes, PaintsCutsAndMends) {
    toolbox.toggle(Tool::paint);
    click({10, 10});
    EXPECT_EQ(toolbox.surface().point({10, 10}).layer, 1);
    toolbox.toggle(Tool::hole);
    click({40, 40});
    EXPECT_FALSE(toolbox.surface().height({44, 40}));
    toolbox.toggle(Tool::mend);
    click({47, 40});
    EXPECT_TRUE(toolbox.surface().height({44, 40}));
}

TEST_F(ViewerBrushes, ARoadIsLaidThroughThePointsThatWereKept) {
    toolbox.toggle(Tool::road);
    for (const glm::dvec2 point_px : {glm::dvec2(10, 10), {50, 10}, {50, 50}}) click(point_px);
    run(Command::take_back);
    EXPECT_FALSE(document.editor.is_edited());
    run(Command::lay_road);
    EXPECT_EQ(toolbox.surface().point({30, 10}).layer, 1);
    EXPECT_NE(toolbox.surface().point({50, 40}).layer, 1);
}

TEST_F(ViewerBrushes, AStampFitsTheBrushOnceItIsRead) {
    toolbox.toggle(Tool::stamp);
    click({32, 32});
    EXPECT_THAT(last_notice(), HasSubstr("Drop a heightmap"));
    toolbox.open_stamp("lost.png");
    run_until("it is refused", [&] { return last_notice() == "no such stamp"; });
    toolbox.open_stamp("ramp.png");
    run_until("it is read", [&] { return toolbox.sculptor.stamp.has_value(); });
    toolbox.sculptor.settings.softness = 0;
    click({32, 32});
    EXPECT_NEAR(height_m({36, 34}), 14.5, 0.01);
    EXPECT_EQ(height_m({36, 35}), 10);
}

class ViewerUnsavedEdits : public EditingDesk {
protected:
    ViewerUnsavedEdits() {
        toolbox.toggle(Tool::crater);
        click({32, 32});
    }

    void await_question() {
        run_until("a file is held back", [&] { return document.held_file().has_value(); });
    }

    void save(const std::string& name) {
        document.save({.world = folder / name});
        finish_edits();
    }
};

TEST_F(ViewerUnsavedEdits, AreThoseThatDifferFromTheFile) {
    save("no folder/dug.talus");
    EXPECT_THAT(last_notice(), HasSubstr("no folder"));
    EXPECT_TRUE(document.editor.has_unsaved_edits());
    save("dug.talus");
    EXPECT_FALSE(document.editor.has_unsaved_edits());
    EXPECT_EQ(document.scene().terrain, folder / "dug.talus");
    EXPECT_EQ(must(World::open(folder / "dug.talus")).height_at({32, 32}), height_m({32, 32}));

    run(Command::undo);
    EXPECT_TRUE(document.editor.has_unsaved_edits());
    click({10, 10});
    EXPECT_TRUE(document.editor.has_unsaved_edits()) << "as many steps, but other ones";
}

TEST_F(ViewerUnsavedEdits, HoldBackAFileUntilTheUserDecides) {
    save_plain("plain.talus", 30);
    await_question();
    document.decide_on_held_file(false);
    frame();
    EXPECT_FALSE(document.held_file());
    EXPECT_NEAR(height_m({32, 32}), 5, 0.01);

    save_plain("other.talus", 20);
    document.open(folder / "other.talus");
    await_question();
    document.decide_on_held_file(true);
    frame();
    EXPECT_EQ(height_m({32, 32}), 20);
    EXPECT_FALSE(document.editor.has_unsaved_edits());
}

TEST_F(ViewerUnsavedEdits, LetTheFileInOnceTheyAreSaved) {
    save_plain("other.talus", 20);
    document.open(folder / "other.talus");
    await_question();
    save("dug.talus");
    run_until("the other arrives", [&] { return height_m({32, 32}) == 20; });
    EXPECT_NEAR(must(World::open(folder / "dug.talus")).height_at({32, 32}).value_or(0), 5, 0.01);
}

}  // namespace
}  // namespace talus::test
