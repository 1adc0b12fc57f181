#pragma once

// The settings panel's rows for time, water and models.

#include "scenery_updater.hpp"
#include "widgets.hpp"

namespace talus::viewer {

void time_row(double& time_s, bool& is_paused);
void water_rows(SceneWater& water, const WorldInfo& world, SettingWidgets& widgets);
/// Of a model that is shown in place of a terrain. True if the user changed any.
bool subject_rows(Scene& scene, std::span<const MadeModel> made);
/// Of the scene's model that is `chosen`, which the user may change.
void model_rows(std::vector<SceneModel>& models, std::span<const MadeModel> made, int& chosen);

}  // namespace talus::viewer
