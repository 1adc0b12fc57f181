#include "viewer/viewer_window.hpp"

#include <png.h>

#include "support/results.hpp"
#include "support/waiting.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {

Picture read_color(const std::filesystem::path& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    EXPECT_NE(png_image_begin_read_from_file(&image, path.c_str()), 0) << path;
    image.format = PNG_FORMAT_RGBA;
    Picture picture{.size_px = {image.width, image.height},
                    .color = std::vector<std::uint8_t>(std::size_t{4} * image.width * image.height)};
    EXPECT_NE(png_image_finish_read(&image, nullptr, picture.color.data(), 0, nullptr), 0) << path;
    return picture;
}

bool looks_the_same(const Picture& a, const Picture& b) {
    if (a.size_px != b.size_px) return false;
    for (std::size_t at = 0; at < a.color.size(); ++at)
        if (at % 4 != 3 && a.color[at] != b.color[at]) return false;
    return true;
}

ViewerWindow::ViewerWindow() {
    must(world.save(folder / "hills.talus"));
}

Picture ViewerWindow::render(RunningViewer& viewer) {
    const ScratchFolder elsewhere;
    Process shell({"sh", "-c", viewer.copied_command() + " --legend=off"},
                  {elsewhere.path(), {"PATH=" + tool_path().parent_path().string()}});
    EXPECT_EQ(shell.wait(), 0) << shell.err();
    return read_color(elsewhere / elsewhere.names().at(0));
}

void ViewerWindow::expect_to_show_what_it_copies(RunningViewer& viewer) {
    const Picture expected = render(viewer);
    viewer.press({"Escape"});
    wait_until("the window shows the view", [&] { return looks_the_same(viewer.capture(), expected); });
}

void ViewerWindow::expect_clean_exit(RunningViewer& viewer) {
    viewer.press({"ctrl+q", "ctrl+d"});
    EXPECT_EQ(viewer.wait(), 0) << viewer.messages();
}

}  // namespace talus::test
