#pragma once

#include <vector>

#include "lod/view_constants.hpp"
#include "shared/scenery.hlsli"
#include "water/water_data.hpp"

namespace talus {

/// The CPU's half of selection for water, and the waves of one moment.
class WaterPlan {
public:
    /// The camera is on the map, and the geometry is that which draws.
    void make(const WorldData& world, const Water& water, double time_s, const Camera& camera,
              const shader::ViewGeometry& geometry, double pixel_error, shader::ViewScenery& scenery);

    std::vector<shader::ViewTile> tiles;
    double selected_error_px = 0;  ///< The one that the tiles suffice for.

private:
    bool try_select(const WorldData& world, const shader::ViewGeometry& geometry, glm::ivec2 root_m,
                    const shader::ViewScenery& scenery);
};

}  // namespace talus
