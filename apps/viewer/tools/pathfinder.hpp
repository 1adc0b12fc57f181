#pragma once

#include <memory>
#include <stop_token>

#include "talus/navmesh.hpp"

namespace talus::viewer {

/// What the viewer asks of a navmesh, so that nothing else needs Recast to link. Any thread may call it.
class Pathfinder {
public:
    /// Fails in a build without Recast.
    [[nodiscard]] static Result<std::shared_ptr<const Pathfinder>> create(const LiveWorld& world,
                                                                          const Agent& agent);
    virtual ~Pathfinder() = default;

    virtual const NavInfo& info() const = 0;
    [[nodiscard]] virtual Result<Route> find_path(glm::dvec2 from_m, glm::dvec2 to_m,
                                                  const std::stop_token& stop) const = 0;

    struct Patch {
        std::vector<NavPolygon> polygons;
        bool is_whole = true;
    };
    /// Builds tiles for a moment only, so that a large region appears bit by bit.
    [[nodiscard]] virtual Result<Patch> patch(const Region& region, const std::stop_token& stop) const = 0;
};

}  // namespace talus::viewer
