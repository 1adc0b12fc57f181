#include "viewer/window/desktop.hpp"

#include <GLFW/glfw3.h>

#include "viewer/refusal.hpp"

namespace talus::viewer {

Result<Desktop> Desktop::connect() {
    if (glfwInit() != GLFW_TRUE)
        return refusal(
            "there is no display to open a window on ({}); 'talus render' draws a picture without one",
            last_desktop_error());
    Desktop desktop;
    desktop.connection_ = {nullptr, [](void* /*nothing*/) { glfwTerminate(); }};
    std::uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (!extensions)
        return refusal(
            "no Vulkan driver here can draw in a window; install one, such as mesa-vulkan-drivers, or use "
            "'talus render'");
    desktop.vulkan_extensions_.assign(extensions, extensions + count);

    glm::ivec2 area_px(0);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area_px.x, &area_px.y);
    if (area_px.x > 0 && area_px.y > 0) desktop.work_area_px_ = area_px;
    return desktop;
}

std::string last_desktop_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no cause was given";
}

}  // namespace talus::viewer
