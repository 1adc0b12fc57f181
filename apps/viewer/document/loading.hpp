#pragma once

// Reading files, which happens on a thread of its own and touches nothing that the window uses.

#include <cstdint>
#include <functional>

#include "talus/scene_changes.hpp"
#include "talus/scenery.hpp"
#include "talus/world.hpp"
#include "viewer/document/file_watch.hpp"

namespace talus::viewer {

struct Terrain {
    World world;
    LookAt first_view;               ///< The scene's camera, or else one that suits the world.
    std::vector<std::string> notes;  ///< What was assumed in importing it.
    /// Gives the same heights under another scene's materials, without importing them again. On any thread.
    std::function<Result<Terrain>(const Scene&)> cover_again;
    std::vector<MadeModel> models;  ///< The scene's, as they were when it was opened.
    std::optional<Bounds>
        subject;  ///< Of a model that is shown in place of a terrain. The world is its floor.
    std::vector<std::filesystem::path> files;  ///< Every file that was read for it.
};

/// Called on any thread. The tool supplies it, so that the viewer opens what every other command does.
using OpenTerrain = std::function<Result<Terrain>(const Scene&)>;

struct LoadRequest {
    enum class Kind : std::uint8_t { scene, terrain, importance, materials };

    Kind kind = Kind::scene;
    std::filesystem::path file;
    bool is_reload = false;  ///< The file is in use already, and was edited.
    std::vector<Setting> overrides;
    bool discards_changes = false;  ///< The user has agreed to lose those that it threatens.
    bool is_withdrawn = false;
};

struct Loaded {
    /// The file's own, or else the one in use with the file put in.
    Scene scene;
    std::optional<Terrain> terrain;          ///< Unless the one in use still serves.
    FileWatch watch;                         ///< From before the file was read.
    Scene as_saved;                          ///< `scene` without what was kept of the panel's settings.
    SceneText text;                          ///< Of a scene's file.
    FileWatch terrain_watch;                 ///< From before the terrain was read.
    std::vector<FileWatch> texture_watches;  ///< With a terrain: from before its pictures were read.
    bool keeps_heights = false;  ///< At most the materials differ, so edits of the ground carry over.
};

/// What the viewer has when a request starts.
struct InUse {
    Scene scene;
    Scene as_saved;  ///< Without the user's changes.
    Terrain terrain;
    SceneMaterials built;  ///< What the terrain's world was made with.
};

std::vector<FileWatch> watch_textures(const SceneMaterials& materials);

[[nodiscard]] Result<Loaded> load(const LoadRequest& request, const InUse& in_use, const Scene& defaults,
                                  const OpenTerrain& open_terrain);

}  // namespace talus::viewer
