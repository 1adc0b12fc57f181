#pragma once

#include <functional>

#include "talus/scene.hpp"
#include "viewer/virtual_desktop.hpp"

namespace talus::test {

/// `talus view` under validation, worked with a keyboard and a mouse.
class RunningViewer {
public:
    RunningViewer(const Arguments& arguments, const ScratchFolder& folder,
                  const std::vector<std::string>& environment = {});

    /// Keys are named as xdotool names them, such as "ctrl+s".
    void press(const Arguments& keys) const;
    void enter(const std::string& text) const;
    /// Presses the key, does whatever `meanwhile` does, and lets go.
    void hold(const std::string& key, const std::function<void()>& meanwhile) const;
    void click(glm::ivec2 point_px) const;
    void drag(glm::ivec2 from_px, glm::ivec2 to_px) const;
    void turn_wheel(int notches_away) const;
    void drop(const std::filesystem::path& file, glm::ivec2 point_px) const;
    void resize(glm::ivec2 size_px) const;
    void minimise() const;
    void restore() const;

    /// Waits for the next message that holds this text, and gives the rest of its line.
    std::string await(const std::string& text);
    /// What Ctrl+C puts on the clipboard.
    std::string copied_command();
    /// The settings of that command.
    Scene scene();
    /// Whether the title has the mark, once all that was pressed has been seen.
    bool is_marked_unsaved();
    Picture capture() const { return desktop_.screen().capture(window_); }
    /// Keeps a picture of the window for a person to look at, if TALUS_SCREENSHOTS names a folder.
    void keep_screenshot(const std::string& name) const;

    std::string messages() const { return viewer_.err(); }
    void signal(int number) const { viewer_.signal(number); }
    /// Its exit status.
    int wait() { return viewer_.wait(); }

private:
    void xdotool(const Arguments& arguments) const;
    Arguments move_to(glm::ivec2 point_px) const;

    VirtualDesktop desktop_;
    Process viewer_;
    WindowId window_ = 0;
    std::size_t heard_bytes_ = 0;
};

}  // namespace talus::test
