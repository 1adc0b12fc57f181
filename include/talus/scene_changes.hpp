#pragma once

// For an editor of scenes: what its user has changed, and how that reaches a file that people also edit by
// hand. In the library talus::scene.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "talus/scene.hpp"

namespace talus {

/// One key of a scene file that has another value.
struct SceneChange {
    std::string section;    ///< Without its brackets.
    std::size_t table = 0;  ///< Which layer, light or model, from 0.
    Setting setting;        ///< With the new value.

    bool operator==(const SceneChange&) const = default;
};

/// Layers, lights and models are compared in order, as far as both scenes have them. The lists of splat maps
/// and of a model's positions are not compared.
std::vector<SceneChange> changes_between(const Scene& before, const Scene& after);

struct MergedScene {
    Scene scene;
    std::vector<SceneChange> superseded;  ///< `theirs` gives these keys a third value, which stands.
    std::vector<SceneChange> lost;        ///< Their layer or model is gone, or they do not go with `theirs`.
};

/// A three-way merge: `theirs`, with the changes from `base` to `ours`, but for those of the terrain and the
/// camera. A change follows its layer by name, and its model by file, wherever `theirs` has moved that.
MergedScene merge_changes(const Scene& base, const Scene& ours, const Scene& theirs);

/// A scene file as it is written.
struct SceneText {
    std::filesystem::path file;  ///< The paths in the text are relative to its folder.
    std::string text;            ///< Empty for a scene that has no file yet.
};

[[nodiscard]] Result<SceneText> read_scene_text(const std::filesystem::path& file);
/// A link is written through. On failure an older file is untouched.
[[nodiscard]] Result<> write_scene_text(const SceneText& scene);

/// The same scene for a file of another name. Only in another folder do its relative paths change.
[[nodiscard]] Result<SceneText> moved_to(const SceneText& scene, const std::filesystem::path& file);

/// Says whether a program can use a scene that is valid in itself.
using SceneCheck = std::function<Result<>(const Scene&)>;

/// The text with the changes from `before` to `after`. Every other byte stays, and the terrain's keys that
/// give way stay as comments. So an override that both scenes have is left out, unless the changes are not
/// valid without it.
[[nodiscard]] Result<SceneText> with_changes(const SceneText& scene, const Scene& before, const Scene& after,
                                             const SceneCheck& check = {});

}  // namespace talus
