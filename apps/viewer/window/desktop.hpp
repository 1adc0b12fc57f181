#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "talus/result.hpp"

namespace talus::viewer {

/// The connection to the window system. Only one may live at a time, on the main thread.
class Desktop {
public:
    /// Fails where there is no display, or Vulkan cannot draw on it.
    [[nodiscard]] static Result<Desktop> connect();

    /// The instance extensions that a window needs.
    const std::vector<std::string>& vulkan_extensions() const { return vulkan_extensions_; }
    /// The main monitor, less its task bars.
    glm::ivec2 work_area_px() const { return work_area_px_; }

private:
    Desktop() = default;

    std::shared_ptr<void> connection_;
    std::vector<std::string> vulkan_extensions_;
    glm::ivec2 work_area_px_{1920, 1080};
};

/// What GLFW last complained of.
std::string last_desktop_error();

}  // namespace talus::viewer
