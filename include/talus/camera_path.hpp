#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "talus/camera.hpp"

namespace talus {

inline constexpr std::uint64_t max_camera_path_bytes = std::uint64_t{256} << 20;

struct TimedPose {
    double time_s = 0;
    glm::dvec3 eye_m{0, 0, 0};
    glm::dquat world_from_view{1, 0, 0, 0};  ///< As in `Camera`; of unit length.
    Intrinsics intrinsics{};
};

/// Reads a table, as `read_number_rows` does, whose header names the columns time, x, y, z, qx, qy, qz and
/// qw. It may also name fx and fy, and cx and cy.
[[nodiscard]] Result<std::vector<TimedPose>> read_camera_path(const std::filesystem::path& path);

/// Writes a CSV that `read_camera_path` reads, with every digit. All poses must have the same kinds of
/// intrinsics. On failure an older file is untouched.
[[nodiscard]] Result<> write_camera_path(const std::filesystem::path& path, std::span<const TimedPose> poses);

}  // namespace talus
