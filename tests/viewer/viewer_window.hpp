#pragma once

#include <gtest/gtest.h>

#include "support/terrains.hpp"
#include "viewer/running_viewer.hpp"

namespace talus::test {

Picture read_color(const std::filesystem::path& path);
/// A window has no alpha.
bool looks_the_same(const Picture& a, const Picture& b);

/// The viewer as a person uses it: in a real window, with real key and mouse events.
class ViewerWindow : public testing::Test {
protected:
    ViewerWindow();

    /// Runs the copied command in a shell.
    static Picture render(RunningViewer& viewer);
    /// The panels must be hidden.
    static void expect_to_show_what_it_copies(RunningViewer& viewer);
    /// It discards whatever is unsaved.
    static void expect_clean_exit(RunningViewer& viewer);

    ScratchFolder folder;
    World world = make_world({129, 129, {10, 10}}, rough_hills(200));
    /// Looking north, and down. The normals are the cheapest view that shows the ground's shape.
    Arguments hills{"hills.talus", "--eye=640,400,1200", "--look=640,100,600", "--error=4", "--show=normals"};
    /// A software device pays for every pixel. The panels cover all of this, until Tab hides them.
    Arguments small{"--size=240x150"};
};

}  // namespace talus::test
