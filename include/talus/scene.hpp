#pragma once

// A scene names a terrain and says how to draw it. Its settings have the same names and values in a `.toml`
// file as on the tool's command line.

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "talus/camera.hpp"
#include "talus/drawing_settings.hpp"
#include "talus/import.hpp"
#include "talus/scene_materials.hpp"
#include "talus/scene_models.hpp"
#include "talus/scene_water.hpp"
#include "talus/setting.hpp"
#include "talus/setting_field.hpp"

namespace talus {

inline constexpr std::size_t max_scene_file_bytes = std::size_t{64} << 10;
inline constexpr const char* lights_key = "light";
/// The section of the settings for a model that is shown in place of a terrain.
inline constexpr const char* subject_key = "subject";

/// What is left empty is picked to suit the terrain, or has `LookAt`'s default.
struct SceneCamera {
    std::optional<glm::dvec3> eye_m;
    std::optional<glm::dvec3> target_m;
    std::optional<glm::dvec3> up;
    std::optional<double> fov_degrees;
    std::optional<glm::ivec2> size_px;

    bool has_pose() const { return eye_m || target_m; }
    /// `view` with whatever is given here.
    LookAt applied_to(const LookAt& view) const;
};

struct Scene {
    std::filesystem::path terrain;  ///< A heightmap, a `.talus` world or its URL, or a model.
    ImportSettings import;
    std::optional<glm::dvec3> origin_m;  ///< For `WorldSettings`.
    SceneCamera camera;
    Look look;
    SceneMaterials materials;

    /// Only its members that have a flag count. `render_settings` gives what a renderer takes.
    DrawingSettings renderer;
    std::filesystem::path importance_file;  ///< The grey PNG that the factors' importance map is from.

    SceneWater water;
    std::vector<SceneModel> models;
    double time_s = 0;  ///< Of the waves and the animations.
    /// For a model in place of a terrain. It stands in its own coordinates, with the renderer's factors.
    SceneModel subject{.animation = first_animation};
    std::optional<bool> has_floor;  ///< Under that model. If empty, unless the eye is lower.

    /// The settings that a file or an override gave, and `lights_key` if the file lists lights. These go
    /// before a baked world's look.
    std::set<std::string> given;
};

/// Whether it names a .glb, .gltf or .obj file in place of a terrain.
bool shows_model(const Scene& scene);

/// What a renderer is to be given. Where a model is shown, the scene's rule and budget are not the ground's.
Detail drawn_detail(const Scene& scene);
/// `settings` with all that a scene decides. The others, such as the memory, stay as they are.
RenderSettings render_settings(const Scene& scene, const RenderSettings& settings = {});

/// The flags and the terrain's file, section by section.
SettingFields fields_of(Scene& scene);
/// The keys that are no flags.
SettingFields fields_of(SceneMaterials& materials);
SettingFields fields_of(SceneLayer& layer);
SettingFields fields_of(PointLight& light);
SettingFields fields_of(SceneModel& model);
/// Whether its keys are flags too.
bool is_flag_section(std::string_view section);

/// A copy of what a flag's field tells.
struct SettingInfo {
    std::string name;     ///< The flag without its dashes, and the key in a scene file.
    std::string section;  ///< Of a scene file.
    std::string form;     ///< Such as "X,Y,Z" or "on|off".
    std::string help;
    std::string text;        ///< Its value in the scene. "auto" for what is left empty.
    bool has_effect = true;  ///< On the picture, under the scene's rule.
};

/// Every setting that an override can name, section by section.
std::vector<SettingInfo> describe_settings(const Scene& scene = {});

/// Says whether a scene has a setting of this name that takes this text.
[[nodiscard]] Result<> validate(const Setting& setting);

/// Says whether each value is in range, and whether they go together.
[[nodiscard]] Result<> validate(const Scene& scene);

/// By its extension, in any case of letters.
bool is_scene_file(const std::filesystem::path& path);

/// `input` is a scene `.toml`, or else the terrain of a scene with no file. The overrides go before the file,
/// the file before the quality tier, and the tier before `defaults`. It reads the importance map, but not the
/// terrain, the textures or the models.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& input,
                                       std::span<const Setting> overrides = {}, const Scene& defaults = {});

/// `load_scene` without the closing `validate`, to tell a bad file from settings that do not go together.
[[nodiscard]] Result<Scene> merge_scene(const std::filesystem::path& input,
                                        std::span<const Setting> overrides = {}, const Scene& defaults = {});

/// The scene with a world's own look, if it has one, for all that the scene was not given.
Scene with_baked_look(Scene scene, const std::optional<Look>& baked);

/// Whether a baked world keeps the setting of this name.
bool is_baked_setting(const std::string& name);

/// Writes a `.toml` that loads as this scene, whatever the defaults. Values that are the tier's own are left
/// to follow the tier. On failure an older file is untouched.
[[nodiscard]] Result<> save_scene(const std::filesystem::path& path, const Scene& scene);

/// The overrides that make this scene of its terrain alone, as few as will do: none that has no effect under
/// its rule. No override gives materials, lights or `models`.
std::vector<Setting> settings_of(const Scene& scene);
/// Those that make it of `base`.
std::vector<Setting> settings_of(const Scene& scene, const Scene& base);

}  // namespace talus
