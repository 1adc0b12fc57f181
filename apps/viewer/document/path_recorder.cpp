#include "viewer/document/path_recorder.hpp"

#include <glm/gtc/quaternion.hpp>

namespace talus::viewer {

void PathRecorder::add(const Camera& camera, double elapsed_s) {
    const TimedPose now{last_.time_s + elapsed_s, camera.eye_m, camera.world_from_view};
    const auto next_time_s = [&] { return static_cast<double>(poses_.size()) / poses_per_s; };
    while (next_time_s() <= now.time_s) {
        const double share = (next_time_s() - last_.time_s) / elapsed_s;
        poses_.push_back({next_time_s(), last_.eye_m + share * (now.eye_m - last_.eye_m),
                          glm::normalize(glm::slerp(last_.world_from_view, now.world_from_view, share))});
    }
    last_ = now;
}

}  // namespace talus::viewer
