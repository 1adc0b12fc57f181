#pragma once

#include "nav/tile_cache.hpp"

namespace talus::nav {

/// In the host's positions.
struct RouteEnd {
    glm::dvec2 position_m{0, 0};
    std::optional<double> height_m;
};

Route find_route(TileCache& cache, const RouteEnd& from, const RouteEnd& to, const PathSettings& settings);

}  // namespace talus::nav
