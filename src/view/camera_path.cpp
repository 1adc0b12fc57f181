#include "talus/camera_path.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <glm/ext/quaternion_geometric.hpp>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "talus/number_rows.hpp"
#include "talus/output_file.hpp"

namespace talus {
namespace {

constexpr std::array column_names{"time", "x", "y", "z", "qx", "qy", "qz", "qw"};
constexpr std::array intrinsic_names{"fx", "fy", "cx", "cy"};

/// The two numbers of `intrinsic_names` from `first` on, if the table has their columns.
std::optional<glm::dvec2> intrinsic_pair(std::span<const double> row, std::size_t first) {
    const glm::dvec2 pair(row[column_names.size() + first], row[column_names.size() + first + 1]);
    if (std::isnan(pair.x) != std::isnan(pair.y))
        fail("the header names only one of {} and {}; give both, or neither", intrinsic_names[first],
             intrinsic_names[first + 1]);
    return std::isnan(pair.x) ? std::nullopt : std::optional(pair);
}

void check_pose(const TimedPose& pose) {
    Camera camera{pose.eye_m, pose.world_from_view};
    camera.focal_px = pose.intrinsics.focal_px.value_or(camera.focal_px);
    camera.centre_px = pose.intrinsics.centre_px.value_or(camera.centre_px);
    value_or_fail(validate(camera));
}

std::string header_for(const Intrinsics& intrinsics) {
    return fmt::format("{}{}{}\n", fmt::join(column_names, ","), intrinsics.focal_px ? ",fx,fy" : "",
                       intrinsics.centre_px ? ",cx,cy" : "");
}

TimedPose pose_of(std::span<const double> row) {
    const glm::dquat rotation(row[7], row[4], row[5], row[6]);
    // Rounded digits are mended, but angles or a misplaced column should not pass for a rotation.
    if (std::abs(glm::length(rotation) - 1) > 0.05)
        fail("qx, qy, qz and qw have a length of {:g}; give a unit quaternion", glm::length(rotation));
    const TimedPose pose{row[0],
                         {row[1], row[2], row[3]},
                         glm::normalize(rotation),
                         {intrinsic_pair(row, 0), intrinsic_pair(row, 2)}};
    check_pose(pose);
    return pose;
}

}  // namespace

Result<std::vector<TimedPose>> read_camera_path(const std::filesystem::path& path) {
    return guarded([&] {
        if (InputFile(path).size_bytes() > max_camera_path_bytes)
            fail("'{}' is larger than the {} MB that a camera path may be; split it", path.string(),
                 max_camera_path_bytes >> 20);
        RowFormat format{.needs_header = true, .optional_count = intrinsic_names.size()};
        for (const char* name : column_names) format.columns.push_back({name});
        for (const char* name : intrinsic_names) format.columns.push_back({name});
        std::vector<TimedPose> poses;
        value_or_fail(read_number_rows(path, format, [&](std::span<const double> row) {
            return guarded([&] { poses.push_back(pose_of(row)); });
        }));
        if (poses.empty()) fail("'{}' has no rows under its header; add one for each frame", path.string());
        return poses;
    });
}

Result<> write_camera_path(const std::filesystem::path& path, std::span<const TimedPose> poses) {
    return guarded([&] {
        if (poses.empty()) fail("a camera path with no poses cannot be read back; give at least one");
        const std::string header = header_for(poses.front().intrinsics);
        std::string text = header;
        for (const TimedPose& pose : poses) {
            const auto& [time_s, eye_m, rotation, intrinsics] = pose;
            if (!std::isfinite(time_s)) fail("a pose's time is {}; give it in seconds", time_s);
            if (header_for(intrinsics) != header)
                fail(
                    "only some of the poses have a focal length or a principal point; give all the same "
                    "kinds");
            check_pose(pose);
            const std::array row{time_s,     eye_m.x,    eye_m.y,    eye_m.z,
                                 rotation.x, rotation.y, rotation.z, rotation.w};
            text += fmt::to_string(fmt::join(row, ","));
            for (const std::optional<glm::dvec2>& pair : {intrinsics.focal_px, intrinsics.centre_px})
                if (pair) text += fmt::format(",{},{}", pair->x, pair->y);
            text += '\n';
        }
        if (text.size() > max_camera_path_bytes)
            fail("{} poses are more than the {} MB that a camera path may be; split them", poses.size(),
                 max_camera_path_bytes >> 20);
        OutputFile file = value_or_fail(OutputFile::create(path));
        value_or_fail(file.write(std::as_bytes(std::span(text))));
        value_or_fail(file.commit());
    });
}

}  // namespace talus
