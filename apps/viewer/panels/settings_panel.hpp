#pragma once

#include "viewer/document/scenery_updater.hpp"
#include "viewer/panels/setting_rows.hpp"
#include "viewer/tools/toolbox.hpp"

namespace talus::viewer {

/// The panel on the left: the camera and the files, over every setting of the scene or else the tools.
class SettingsPanel {
public:
    bool shows_tools = false;

    /// Changes the settings itself. Buttons that have a key add to `actions`.
    void draw(Document& document, Toolbox& toolbox, SceneryUpdater& scenery_updater, bool recording,
              Actions& actions);

    /// Whether a file dropped here is meant as the importance map.
    bool is_on_importance(glm::vec2 point_px) const;

private:
    void setting_rows(Document& document, std::span<const MadeModel> made);
    void importance_row(Document& document, Scene& scene, SettingRows& rows);

    int chosen_layer_ = 0;
    int chosen_model_ = 0;
    std::string typed_importance_;
    std::filesystem::path shown_importance_;
    glm::vec2 importance_min_px_{0, 0};
    glm::vec2 importance_max_px_{0, 0};
    int importance_frame_ = -1;  // When the row was last drawn.
};

}  // namespace talus::viewer
