#include "viewer/panels/gui.hpp"

#include <algorithm>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include "viewer/panels/theme.hpp"

namespace talus::viewer {

Gui::Gui(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme(window.text_scale());
    // Without its callbacks: events come through an `EventQueue`.
    ImGui_ImplGlfw_InitForVulkan(window.handle(), false);
}

Gui::~Gui() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::feed(const Event& event) {
    GLFWwindow* handle = window_.handle();
    switch (event.kind) {
        case Event::Kind::key:
            ImGui_ImplGlfw_KeyCallback(handle, event.code, 0, event.down ? GLFW_PRESS : GLFW_RELEASE,
                                       event.modifiers);
            break;
        case Event::Kind::text:
            ImGui_ImplGlfw_CharCallback(handle, event.code);
            break;
        case Event::Kind::wheel:
            ImGui_ImplGlfw_ScrollCallback(handle, event.amount.x, event.amount.y);
            break;
        case Event::Kind::button:
            if (event.code < std::ssize(buttons_)) buttons_[event.code] = event.down;
            break;
        case Event::Kind::pointer:
            pointer_ = event.amount;
            break;
        case Event::Kind::pointer_left:
            pointer_.reset();
            break;
        case Event::Kind::drop:
            break;
    }
}

Claims Gui::begin_frame(std::span<const Event> events, glm::ivec2 size_px) {
    for (const Event& event : events) feed(event);
    ImGui_ImplGlfw_NewFrame();

    // The backend has asked how the mouse and the window are now, which may be ahead of this frame.
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 pointer = pointer_.value_or(glm::vec2(-FLT_MAX));
    io.MousePos = {pointer.x, pointer.y};
    std::ranges::copy(buttons_, io.MouseDown);
    io.DisplaySize = {static_cast<float>(size_px.x), static_cast<float>(size_px.y)};
    io.DisplayFramebufferScale = {1, 1};
    ImGui::NewFrame();
    return {io.WantCaptureMouse, io.WantTextInput};
}

}  // namespace talus::viewer
