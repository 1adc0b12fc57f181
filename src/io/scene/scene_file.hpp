#pragma once

// Between TOML and the settings' texts. These functions throw.

#include "io/scene/scene_tables.hpp"
#include "talus/scene_changes.hpp"

namespace talus {

/// Paths are as seen from the working folder.
struct SceneFile {
    std::vector<Setting> settings;  ///< Each is a setting of the table, with a text that it takes.
    SceneMaterials materials;
    std::optional<std::vector<PointLight>> lights;
    std::vector<SceneModel> models;
};

SceneFile parse_scene_file(const SceneText& scene);

/// As `merge_scene`, but it reads no file.
Scene scene_of(SceneFile file, const std::filesystem::path& input, std::span<const Setting> overrides = {},
               const Scene& defaults = {});

/// With every setting. Those named in `from_tier` are comments.
SceneText whole_text_of(const std::filesystem::path& path, Scene scene,
                        const std::vector<std::string>& from_tier);

/// A setting's text as TOML, for the scene file at `path`.
std::string value_in_file(const std::filesystem::path& path, std::string text, const SettingForm& form);

/// Whether a quality tier decides the setting of this name.
bool is_tier_setting(const std::string& name);

/// The fields of one layer, light or model, or of the materials. Any other section gives the flags.
SettingFields fields_in(Scene& scene, std::string_view section, std::size_t table);
/// That which the change is of. It refers to `scene`.
SettingField field_of(Scene& scene, const SceneChange& change);

}  // namespace talus
