#pragma once

// The keys of water and models. Each table's fields refer to its argument, which must outlive it.

#include "io/scene/setting_table.hpp"

namespace talus {

inline constexpr const char* models_key = "model";
/// Like `splat_key`, it takes a list, adds to it each time that it reads, and gives no text.
inline constexpr const char* positions_key = "positions";

SettingTable water_rows(SceneWater& water);
/// The flags for a model in place of a terrain.
SettingTable subject_rows(Scene& scene);
/// The keys of a [[model]], which are no flags.
SettingTable model_rows(SceneModel& model);

}  // namespace talus
