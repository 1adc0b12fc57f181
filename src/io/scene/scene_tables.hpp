#pragma once

// What reading and writing scenes need of their tables, beyond `fields_of`.

#include "settings/tables.hpp"
#include "talus/scene.hpp"

namespace talus {

/// The key of `Scene::terrain`. It alone is no flag: a command's INPUT takes its place.
inline constexpr const char* terrain_key = "file";
inline constexpr const char* terrain_section = "terrain";
inline constexpr const char* camera_section = "camera";
inline constexpr const char* materials_key = "materials";
inline constexpr const char* layers_key = "layer";
inline constexpr const char* models_key = "model";
/// These two take a list. Their fields add to it each time that they are set, and give no value.
inline constexpr const char* splat_key = "splat";
inline constexpr const char* positions_key = "positions";

SettingFields joined(SettingFields fields, const SettingFields& more);

/// The flags for a model in place of a terrain, but for `floor`.
SettingFields subject_fields(SceneModel& subject);
/// The bit of `needs`.
unsigned needs_of(MeshRule rule);
/// As `position` takes it.
std::string text_of(const ModelPlace& place);

/// Fails, naming the layer, unless its keys go together and with the splat maps.
void check_scene_layer(const SceneMaterials& materials, std::size_t index);

}  // namespace talus
