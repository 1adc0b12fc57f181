#pragma once

#include <array>
#include <span>

#include "viewer/window/controls.hpp"

namespace talus::viewer {

/// Dear ImGui's context, its look, and its input. Only one may live at a time.
class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Panels are laid out from here until `ImGui::Render`.
    Claims begin_frame(std::span<const Event> events, glm::ivec2 size_px);

private:
    void feed(const Event& event);

    const Window& window_;
    std::optional<glm::vec2> pointer_;
    std::array<bool, 3> buttons_{};
};

}  // namespace talus::viewer
