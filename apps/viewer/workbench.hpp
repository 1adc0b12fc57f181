#pragma once

#include "viewer/display/display.hpp"
#include "viewer/document/path_recorder.hpp"
#include "viewer/panels/cost_panel.hpp"
#include "viewer/panels/save_dialog.hpp"
#include "viewer/panels/settings_panel.hpp"
#include "viewer/panels/unsaved_prompt.hpp"
#include "viewer/viewer.hpp"

namespace talus::viewer {

/// Since the last frame.
struct Elapsed {
    double in_all_s = 0;
    double awake_s = 0;  ///< Without the wait for an event, during which no key was held.
};

/// What the user does with a document: its panels, and the commands behind the keys and buttons.
class Workbench {
public:
    Workbench(Document& document, Notices& notices, Window& window, const vulkan::DeviceInfo& device,
              const ViewerSettings& settings);

    /// Inside a `Gui` frame. Moves the camera, lays the panels out, carries out commands, and says what to
    /// draw.
    [[nodiscard]] Result<Shot> update(Actions actions, Elapsed elapsed, glm::ivec2 size_px);
    void drop(const Event& event);
    /// Once the frame is drawn.
    void take_results(const Display& display);
    /// Writes the camera path, if one is being recorded.
    [[nodiscard]] Result<> stop_recording();

    /// Whether something moves on without any further event.
    bool is_active() const { return toolbox_.is_active() || scenery_updater_.is_active(); }
    const Toolbox& toolbox() const { return toolbox_; }
    UnsavedPrompt& prompt() { return prompt_; }

private:
    void lay_out(const Shot& shot, Actions& actions);
    void run(Command command);
    void edit_scene(Command command);
    void copy_command();
    void toggle_recording();
    Result<Shot> shot() const;
    std::filesystem::path file_stem(const char* suffix) const;

    Document& document_;
    Notices& notices_;
    Window& window_;
    std::vector<Setting> render_flags_;
    Toolbox toolbox_;
    SceneryUpdater scenery_updater_;
    SaveDialog save_dialog_;
    UnsavedPrompt prompt_;
    SettingsPanel settings_panel_;
    CostPanel cost_panel_;
    std::unique_ptr<PathRecorder> recorder_;
    glm::ivec2 size_px_{1, 1};
    bool shows_panels_ = true;
    bool shows_keys_ = false;
    bool wants_screenshot_ = false;
    bool had_failed_tiles_ = false;
};

}  // namespace talus::viewer
