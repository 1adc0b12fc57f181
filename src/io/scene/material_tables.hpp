#pragma once

// The keys of a scene file that are no flags: materials, layers and lights. Each table's fields refer to its
// argument, which must outlive it.

#include "io/scene/setting_table.hpp"

namespace talus {

inline constexpr const char* materials_key = "materials";
inline constexpr const char* layers_key = "layer";
/// It alone may be a list. Its field adds a map each time that it reads, and gives no text.
inline constexpr const char* splat_key = "splat";

SettingTable materials_rows(SceneMaterials& materials);
SettingTable layer_rows(SceneLayer& layer);
SettingTable light_rows(PointLight& light);

/// Fails, naming the layer, unless its keys go together and with the splat maps.
void check_scene_layer(const SceneMaterials& materials, std::size_t index);

}  // namespace talus
