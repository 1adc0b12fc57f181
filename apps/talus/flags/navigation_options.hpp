#pragma once

#include <string>

#include "talus/navmesh.hpp"

namespace talus::tool {

struct LayerCost {
    std::string layer;  ///< A name or a number.
    double cost = 1;
};

/// The flags of `navmesh` and `path`.
struct NavigationOptions {
    NavSettings settings;  ///< Without its costs and its water.
    std::optional<double> step_m;
    std::vector<LayerCost> layer_costs;
    std::optional<double> water_max_depth_m;
    std::vector<WaterCost> water_costs;

    std::optional<Region> region;
    glm::dvec2 from_m{0, 0};
    glm::dvec2 to_m{0, 0};
    PathSettings search;
};

}  // namespace talus::tool
