#pragma once

// What all contenders are given to draw.

#include <string>
#include <vector>

#include "core/grid.hpp"
#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "talus/world.hpp"

namespace talus::compare {

inline constexpr double pixel_error = 1;
inline constexpr Look plain_look{.show = Show::plain};

struct NamedCamera {
    std::string name;
    Camera camera;
};

/// Rim, aerial and plateau.
std::vector<NamedCamera> benchmark_views(glm::ivec2 size_px);

/// Whether a world has the extent of the canyon for which the views were placed.
bool suits_views(const WorldInfo& world);

/// The unit direction of `plain_look`'s sun.
glm::vec3 to_sun();

/// Every sample of a world, rows from the north.
Grid<float> read_heights_m(const World& world);

}  // namespace talus::compare
