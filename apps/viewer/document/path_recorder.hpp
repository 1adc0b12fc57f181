#pragma once

#include <vector>

#include "talus/camera_path.hpp"

namespace talus::viewer {

/// Turns the viewer's uneven frames into evenly spaced poses, since `talus render` draws a picture for each.
class PathRecorder {
public:
    static constexpr int poses_per_s = 30;

    explicit PathRecorder(const Camera& start)
        : last_{0, start.eye_m, start.world_from_view}, poses_{last_} {}

    /// Where the camera is, this long after the last call.
    void add(const Camera& camera, double elapsed_s);

    const std::vector<TimedPose>& poses() const { return poses_; }
    double duration_s() const { return last_.time_s; }

private:
    TimedPose last_;
    std::vector<TimedPose> poses_;
};

}  // namespace talus::viewer
