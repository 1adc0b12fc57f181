#pragma once

// What an edit of a scene's materials takes.

#include "talus/scene.hpp"

namespace talus::viewer {

/// The scene's look, with its layers' styles in place of those that the world was made with.
Look look_with_styles(const Scene& scene);

/// Whether a world that was made with `built` cannot show `wanted` by styles alone.
bool needs_rebuilding(const SceneMaterials& built, SceneMaterials wanted);

/// Of each layer whose name is gone, if just one with a new name is otherwise the same. Any other change may
/// have put another material in its place.
std::vector<LayerRename> renames_between(const SceneMaterials& before, const SceneMaterials& after);

}  // namespace talus::viewer
