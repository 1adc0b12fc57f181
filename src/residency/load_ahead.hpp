#pragma once

#include <chrono>

#include "lod/forecast.hpp"
#include "residency/residency.hpp"

namespace talus {

/// Where a view is going, as far as its host says.
struct Heading {
    std::optional<glm::dvec3> velocity_m_per_s;
    const std::optional<Camera>& destination;
    bool guesses;  ///< Whether to load ahead unasked, by how the camera has been moving.
};

/// Has one view's next tiles brought into RAM: those of its destination, those that it will need in a second,
/// and, as room allows, those behind it.
class LoadAhead {
public:
    using Clock = std::chrono::steady_clock;

    /// Call it every frame. It forecasts ten times a second, and not for a camera at rest. The work is
    /// spread over three frames, and keeps out of those that upload.
    void update(const Residency& residency, const FrameRequest& request, const Heading& heading,
                Clock::time_point now);

    /// Those of the destination that were neither in RAM nor failing, at the last look.
    int awaited_tiles() const { return awaited_tiles_; }

private:
    struct Sighting {
        Camera camera;
        Clock::time_point time;
    };

    void start_round(const Residency& residency, const FrameRequest& request, const Heading& heading,
                     const std::optional<Sighting>& before);
    void add(const Residency& residency, const FrameRequest& request, const Camera& camera,
             Forecast::Reach reach, TileKind kind);

    Forecast forecast_;
    std::vector<TileId> foreseen_;  // In this round.
    std::vector<TileId> absent_;    // Those of them that were not in RAM.
    std::optional<TileKind> next_around_;
    std::optional<Sighting> last_;
    std::optional<Camera> last_destination_;
    int awaited_tiles_ = 0;
};

}  // namespace talus
