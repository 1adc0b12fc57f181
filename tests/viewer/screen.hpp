#pragma once

#include <filesystem>
#include <memory>

#include "talus/rendering.hpp"

namespace talus::test {

using WindowId = unsigned long;

/// A connection to an X server, for what xdotool cannot do. Xlib's macros stay behind it.
class Screen {
public:
    explicit Screen(const std::string& display_name);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    bool has_window_manager() const;
    /// The one that has the keyboard, or 0.
    WindowId active_window() const;
    bool is_visible(WindowId window) const;
    /// What a person sees in the window, which must be visible. Opaque.
    Picture capture(WindowId window) const;
    /// Drags a file there as a file manager does, by the XDND protocol.
    void drop(const std::filesystem::path& file, WindowId window, glm::ivec2 point_px) const;

private:
    struct Connection;
    std::unique_ptr<Connection> connection_;
};

}  // namespace talus::test
