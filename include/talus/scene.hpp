#pragma once

// A scene names a terrain and says how to draw it. Its settings have the same names and values in a `.toml`
// file as on the tool's command line.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "talus/import.hpp"
#include "talus/rendering.hpp"

namespace talus {

/// What is left empty is picked to suit the terrain, or has `LookAt`'s default.
struct SceneCamera {
    std::optional<glm::dvec3> eye_m;
    std::optional<glm::dvec3> target_m;
    std::optional<glm::dvec3> up;
    std::optional<double> fov_degrees;
    std::optional<glm::ivec2> size_px;

    bool has_pose() const { return eye_m || target_m; }
};

struct Scene {
    std::filesystem::path terrain;  ///< A heightmap or a `.talus` world.
    ImportSettings import;
    SceneCamera camera;
    Look look;

    double pixel_error = 1;
    Path path = Path::automatic;
    std::optional<Shading> shading;  ///< Unless given, forward with MSAA and deferred without.
    int msaa_samples = 1;
    bool occlusion_culling = true;

    Quality quality = Quality::ultra;  ///< The tier that `detail` started from.
    Detail detail;
    std::filesystem::path importance_file;  ///< The grey PNG that `detail.factors.importance` is from.
};

/// One setting as the command line has it: {"max-triangles", "300000"}.
struct Setting {
    std::string name;
    std::string text;
};

/// `input` is a scene `.toml`, or else the terrain of a scene with no file. The overrides go before the file,
/// the file before the quality tier, and the tier before `defaults`. It reads the importance map, but not the
/// terrain.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& input,
                                       std::span<const Setting> overrides = {}, const Scene& defaults = {});

/// Writes a `.toml` that loads as this scene, whatever the defaults. On failure an older file is untouched.
[[nodiscard]] Result<> save_scene(const std::filesystem::path& path, const Scene& scene);

/// The overrides that make this scene of its terrain alone, as few as will do.
std::vector<Setting> settings_of(const Scene& scene);

}  // namespace talus
