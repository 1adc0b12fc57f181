#pragma once

// What the user has changed in a scene, apart from what its file and the flags gave.

#include "talus/scene_changes.hpp"

namespace talus::viewer {

/// Such as "the ground, the layers and the look".
std::string parts_named(bool has_ground, std::span<const SceneChange> changes);

/// Those that say how to draw a scene, and not what is in it.
std::vector<Setting> preview_overrides(std::vector<Setting> overrides);
/// Those that suit any terrain.
std::vector<Setting> overrides_for_any_terrain(std::vector<Setting> overrides);
/// For a scene that has come to name a world, which holds the heights as they were imported.
std::vector<Setting> without_import_overrides(std::vector<Setting> overrides);
/// Those whose settings the changes leave alone.
std::vector<Setting> standing_overrides(std::vector<Setting> overrides, std::span<const SceneChange> changes);

/// Makes the scene name a world that holds its ground as it is in view.
void put_on_world(Scene& scene, const std::filesystem::path& world);

}  // namespace talus::viewer
