#include "viewer/window/window.hpp"

#include <algorithm>

#include <GLFW/glfw3.h>

#include "viewer/refusal.hpp"

namespace talus::viewer {
namespace {

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

int label_of(int key) {
    const char* name = glfwGetKeyName(key, 0);
    return name != nullptr && *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + (*name - 'a') : key;
}

bool is_dragging(GLFWwindow* handle) {
    return std::ranges::any_of(
        std::initializer_list<int>{GLFW_MOUSE_BUTTON_LEFT, GLFW_MOUSE_BUTTON_RIGHT, GLFW_MOUSE_BUTTON_MIDDLE},
        [&](int button) { return glfwGetMouseButton(handle, button) == GLFW_PRESS; });
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const Desktop& desktop, glm::ivec2 size_px) {
    size_px = {std::min(size_px.x, desktop.work_area_px().x), std::min(size_px.y, desktop.work_area_px().y)};
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Talus");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "talus");
    GLFWwindow* handle = glfwCreateWindow(size_px.x, size_px.y, "Talus", nullptr, nullptr);
    if (!handle)
        return refusal("cannot open a window ({}); 'talus render' draws a picture without one",
                       last_desktop_error());
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* owned) : handle_(owned) {
    glfwSetWindowUserPointer(handle_, this);
    using enum Event::Kind;
    glfwSetKeyCallback(handle_,
                       [](GLFWwindow* handle, int code, int /*scancode*/, int action, int modifiers) {
                           if (action != GLFW_REPEAT && code != GLFW_KEY_UNKNOWN)
                               owner_of(handle).events_.push({.kind = key,
                                                              .code = code,
                                                              .down = action == GLFW_PRESS,
                                                              .modifiers = modifiers,
                                                              .label = label_of(code)});
                       });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int code, int action, int modifiers) {
        owner_of(handle).events_.push({button, code, action == GLFW_PRESS, modifiers});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned code) {
        owner_of(handle).events_.push({text, static_cast<int>(code)});
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        Window& window = owner_of(handle);
        window.pointer_ = {x, y};
        window.events_.push({.kind = pointer, .amount = window.pointer_});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        // A drag goes on outside the window. A pointer that comes back where it left is not reported to move.
        Window& window = owner_of(handle);
        if (!is_dragging(handle))
            window.events_.push(
                {.kind = entered == GLFW_TRUE ? pointer : pointer_left, .amount = window.pointer_});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).events_.push({.kind = wheel, .amount = {x, y}});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** files) {
        Window& window = owner_of(handle);
        if (count > 0) window.events_.push({.kind = drop, .amount = window.pointer_, .file = files[0]});
    });
}

Window::~Window() {
    glfwDestroyWindow(handle_);
}

glm::ivec2 Window::size_px() const {
    glm::ivec2 size_px(0);
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_FALSE)
        glfwGetFramebufferSize(handle_, &size_px.x, &size_px.y);
    return size_px;
}

float Window::text_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return std::clamp(scale, 1.0f, 4.0f);
}

bool Window::should_close() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

void Window::poll(double wait_s) {
    if (wait_s > 0) {
        glfwWaitEventsTimeout(wait_s);
    } else {
        glfwPollEvents();
    }
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(handle_, text.c_str());
}

void Window::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

void Window::stay_open() {
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE) glfwRestoreWindow(handle_);
}

void Window::hide() {
    glfwHideWindow(handle_);
}

VkResult Window::create_surface(VkInstance instance, VkSurfaceKHR& surface) const {
    return glfwCreateWindowSurface(instance, handle_, nullptr, &surface);
}

}  // namespace talus::viewer
