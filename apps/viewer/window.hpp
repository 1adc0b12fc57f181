#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <vector>

#include <vulkan/vulkan_core.h>

#include "desktop.hpp"

struct GLFWwindow;

namespace talus::viewer {

struct Event {
    enum class Kind : std::uint8_t { key, button, text, pointer, pointer_left, wheel, drop };

    Kind kind = Kind::key;
    int code = 0;  ///< GLFW's key or button, or a Unicode code point.
    bool down = false;
    int modifiers = 0;
    glm::dvec2 amount{0, 0};  ///< Where the pointer is, or how many notches the wheel turned.
    std::filesystem::path file;
};

/// A window, and what the user did in it, in order.
class Window {
public:
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(const Desktop& desktop, glm::ivec2 size_px);

    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    GLFWwindow* handle() const { return handle_; }
    /// Zero while the window is minimised.
    glm::ivec2 size_px() const;
    /// How much larger than usual the desktop wants text.
    float text_scale() const;
    bool should_close() const;

    /// Collects events, waiting this long for the first.
    void poll(double wait_s);
    bool has_events() const { return !events_.empty(); }

    /// One frame's share of the events. Dear ImGui sees only the state at each frame, so a click or a
    /// keystroke that is shorter than a slow frame is spread over two.
    std::vector<Event> take_events(bool typing);

    void set_title(const std::string& title);
    void set_clipboard(const std::string& text);
    void close();
    void hide();

    VkResult create_surface(VkInstance instance, VkSurfaceKHR& surface) const;

private:
    void listen();

    GLFWwindow* handle_;
    std::deque<Event> events_;
    glm::dvec2 pointer_{0, 0};
    std::string title_;
};

}  // namespace talus::viewer
