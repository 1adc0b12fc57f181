#pragma once

#include "talus/camera.hpp"
#include "talus/surface.hpp"
#include "viewer/background_job.hpp"
#include "viewer/tools/pathfinder.hpp"

namespace talus::viewer {

/// A navmesh's polygon, to be drawn with no depth test.
struct SeenPolygon {
    struct Point {
        glm::dvec3 position_m;
        bool is_in_sight = true;
    };

    Point centre;
    std::vector<Point> outline;
};

/// Keeps the part of a navmesh that a camera looks at, and works out what the ground hides of it.
class MeshView {
public:
    /// For each frame. It never waits. A failure is given once.
    [[nodiscard]] Result<> update(const std::shared_ptr<const Pathfinder>& pathfinder, const Surface& surface,
                                  const Camera& camera);
    void clear();

    const std::vector<SeenPolygon>& polygons() const { return seen_.polygons; }
    bool is_building() const { return !seen_.is_whole; }

private:
    struct Seen {
        std::vector<SeenPolygon> polygons;
        bool is_whole = false;
    };

    struct Occasion {
        Region region;
        glm::dvec3 eye_m;
        std::uint64_t revision = 0;

        bool operator==(const Occasion&) const = default;
    };

    Seen seen_;
    std::optional<Occasion> asked_for_;
    BackgroundJob<Result<Seen>> job_;
};

}  // namespace talus::viewer
