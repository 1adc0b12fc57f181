#pragma once

#include "core/grid.hpp"
#include "nav/site.hpp"

namespace talus::nav {

struct HeightRange {
    double low_m = INFINITY;
    double high_m = -INFINITY;

    void include(double height_m) {
        low_m = std::min(low_m, height_m);
        high_m = std::max(high_m, height_m);
    }
};

/// The ground under a tile and its border. It is judged on its own bilinear cells, and never made into
/// voxels.
struct GroundPatch {
    Grid<double> corners_m;    ///< The host's heights. Those amid holes mean nothing.
    Grid<std::uint8_t> areas;  ///< For each cell. Off the map is a hole.

    /// The corners along a line of the squares that cells are parted into, counted from the patch's corner.
    std::vector<double> line_m(int line, int parts) const;
};

GroundPatch read_ground(const Site& site, glm::ivec2 tile);

}  // namespace talus::nav
