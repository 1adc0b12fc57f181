#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "flags/navigation_options.hpp"
#include "flags/planned_edit.hpp"
#include "talus/export.hpp"
#include "talus/generate.hpp"
#include "talus/scene.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::tool {

/// What `height` answers with.
enum class Asked : std::uint8_t { ground, water, top };

enum class Api : std::uint8_t { vulkan, d3d12 };

/// Every flag of every command.
struct Options {
    std::filesystem::path input;
    std::vector<std::filesystem::path> more_inputs;  ///< The rest of a mosaic.
    std::vector<Setting> overrides;                  ///< The flags that are a scene's settings.
    Scene defaults;
    /// What those three make, as `load_scene` would. `offscreen.renderer` follows it.
    Scene scene;
    std::vector<std::string> notes;  ///< On flags that have no effect.

    std::filesystem::path output;
    bool overwrite = false;
    std::filesystem::path depth_file;
    std::filesystem::path statistics_file;
    std::filesystem::path labels_file;
    std::filesystem::path camera_path;
    std::filesystem::path pipeline_cache;
    std::filesystem::path rows_file;  ///< The queries; standard input if empty.
    bool lonlat = false;
    bool marks_filled = false;
    std::optional<Asked> surface;
    double max_distance_m = INFINITY;
    bool json = false;
    std::optional<bool> legend;
    bool compare = false;
    bool verify = false;

    GenerateSettings generate;
    std::vector<PlannedEdit> edits;
    NavigationOptions navigation;
    ExportSettings exporting;
    WorldSettings world;
    Api api = Api::vulkan;
    vulkan::OffscreenSettings offscreen;  ///< Another API takes its settings from these.

    bool takes_model = false;  ///< Whether INPUT may be one.
    bool exports = false;
    bool measures_error =
        false;  ///< Whether the command measures the error, which takes depth and `--error`.
    std::optional<int> view_count;
    std::optional<std::uint32_t> view_seed;
    std::optional<int> frame_count;
    std::optional<double> walk_m_per_s;
    double sun_degrees_per_s = 0;
};

}  // namespace talus::tool
