#pragma once

#include <memory>
#include <string>

#include <vulkan/vulkan_core.h>

#include "viewer/window/desktop.hpp"
#include "viewer/window/event_queue.hpp"

struct GLFWwindow;

namespace talus::viewer {

/// A window, and what the user did in it, in order.
class Window {
public:
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(const Desktop& desktop, glm::ivec2 size_px);

    explicit Window(GLFWwindow* owned);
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
    static void poll(double wait_s);
    EventQueue& events() { return events_; }

    void set_title(const std::string& title);
    void set_clipboard(const std::string& text);
    void close();
    /// Takes back a request to close, and shows itself so that it can ask why.
    void stay_open();
    void hide();

    VkResult create_surface(VkInstance instance, VkSurfaceKHR& surface) const;

private:
    GLFWwindow* handle_;
    EventQueue events_;
    glm::dvec2 pointer_{0, 0};
    std::string title_;
};

}  // namespace talus::viewer
