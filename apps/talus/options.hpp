#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "talus/generate.hpp"
#include "talus/import.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::tool {

struct CameraOptions {
    std::optional<glm::dvec3> eye_m;
    std::optional<glm::dvec3> target_m;
    std::optional<glm::dvec3> up;
    std::optional<double> fov_degrees;
    std::optional<glm::ivec2> size_px;

    bool has_pose() const { return eye_m || target_m; }
};

/// Every flag of every command. Each value has been checked on its own.
struct Options {
    std::filesystem::path input;
    std::filesystem::path output;
    std::filesystem::path depth_file;
    std::filesystem::path statistics_file;
    std::filesystem::path camera_path;
    bool json = false;

    ImportSettings import;
    GenerateSettings generate;
    WorldSettings world;
    vulkan::OffscreenSettings offscreen;
    CameraOptions camera;
    std::optional<Shading> shading;  ///< Unless given, it follows from the number of samples.
    Look look;

    int view_count = 16;
    std::uint32_t view_seed = 1;
    std::optional<int> frame_count;
};

}  // namespace talus::tool
