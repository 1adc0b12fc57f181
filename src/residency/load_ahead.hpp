#pragma once

#include <chrono>

#include "residency/forecaster.hpp"
#include "residency/residency.hpp"

namespace talus {

/// Where a view is going, as far as its host says.
struct Heading {
    std::optional<glm::dvec3> velocity_m_per_s;
    const std::optional<Camera>& destination;
    bool guesses;  ///< Whether to load ahead unasked, by how the camera has been moving.
    std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now();
};

/// Has one view's next tiles brought into RAM: those of its destination, those that it will need within a
/// second, and, as room allows, those behind it. The nearest in time also go to the GPU, at an even pace.
class LoadAhead {
public:
    /// Call it every frame, once that is planned. It forecasts ten times a second, and not for a camera at
    /// rest.
    void update(Residency& residency, const FrameRequest& request, const Heading& heading);
    /// After that, for a frame that does not wait for tiles.
    void upload_early(Residency& residency);

    /// Those of the destination that were neither in RAM nor failing, at the last look.
    int awaited_tiles() const { return awaited_tiles_; }

private:
    using Time = std::chrono::steady_clock::time_point;

    struct Sighting {
        Camera camera;
        Time time;
    };
    struct Motion {
        glm::dvec3 m_per_s{0};
        glm::dvec3 radians_per_s{0};  ///< Along the axis of the turn.
    };

    void look_at_destination(const Residency& residency, const FrameRequest& request, const Heading& heading);
    Motion follow_camera(const Sighting& now);
    void start_forecast(Residency& residency, const FrameRequest& request, Motion motion);

    std::optional<Sighting> last_;
    Motion last_motion_;
    std::shared_ptr<Forecaster> forecaster_;
    std::vector<TileId> early_uploads_;  // The soonest last.
    int uploads_per_frame_ = 0;
    int frames_in_round_ = 0;
    int frames_in_last_round_ = 1;

    std::unique_ptr<Forecast> at_destination_;
    std::optional<Camera> last_destination_;
    int awaited_tiles_ = 0;
};

}  // namespace talus
