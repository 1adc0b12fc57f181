#pragma once

#include <cmath>

#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace talus {

/// The level direction at an azimuth, which runs clockwise from north.
inline glm::dvec2 compass_direction(double azimuth_degrees) {
    return {std::sin(glm::radians(azimuth_degrees)), -std::cos(glm::radians(azimuth_degrees))};
}

inline glm::dvec3 direction_at(double azimuth_degrees, double elevation_degrees) {
    const glm::dvec2 level = compass_direction(azimuth_degrees) * std::cos(glm::radians(elevation_degrees));
    return {level.x, std::sin(glm::radians(elevation_degrees)), level.y};
}

}  // namespace talus
