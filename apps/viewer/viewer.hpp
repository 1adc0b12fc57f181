#pragma once

#include "viewer/document/scenery_updater.hpp"
#include "viewer/tools/tools.hpp"
#include "viewer/window/desktop.hpp"

namespace talus::viewer {

struct ViewerSettings {
    std::string device;  ///< As in `vulkan::DeviceSettings`.
    bool validate = false;
    std::size_t memory_bytes = std::size_t{1024} << 20;  ///< For tiles on the GPU.
    /// The tool's flags that a copied command needs besides the scene's.
    std::vector<Setting> render_flags;
    OpenTerrain open_terrain;
    OpenStamp open_stamp;
    OpenModels open_models;
    Notices::Listener on_notice;  ///< Hears whatever the window says.
    /// Asked between frames. True closes the window as the user would, so a recording is kept. What is
    /// unsaved goes to new files.
    std::function<bool()> should_stop = [] { return false; };
};

/// Shows the scene in a window until the user closes it.
[[nodiscard]] Result<> run_viewer(const Desktop& desktop, Opening opening, const ViewerSettings& settings);

}  // namespace talus::viewer
