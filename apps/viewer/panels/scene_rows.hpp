#pragma once

// The settings panel's rows for time, layers and models.

#include "viewer/document/scenery_updater.hpp"
#include "viewer/panels/setting_rows.hpp"

namespace talus::viewer {

void time_row(double& time_s, bool& is_paused);
/// Of the layer that is `chosen`, which the user may change. Those baked into a world are only shown.
void layer_rows(SceneMaterials& materials, const World& world, int& chosen);
/// Of the model that is `chosen`, likewise.
void model_rows(std::vector<SceneModel>& models, std::span<const MadeModel> made, const WorldInfo& map,
                int& chosen);
/// True if the user has chosen one. It needs the model, since that names its animations.
bool animation_row(std::string& animation, const Model* model);

}  // namespace talus::viewer
