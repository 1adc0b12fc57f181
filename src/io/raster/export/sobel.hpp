#pragma once

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace talus::exports {

/// The rise over one step along the first axis, by Sobel's kernel. `height_m` takes offsets from -1 to 1, and
/// gives NaN off the map and in holes. Differences there are one-sided, so that a plane keeps its slope.
template <class Heights>
double sobel_rise_m(const Heights& height_m) {
    double sum_m = 0;
    double weights = 0;
    for (int across = -1; across <= 1; ++across) {
        const double before_m = height_m(-1, across);
        const double after_m = height_m(1, across);
        double rise_m = (after_m - before_m) / 2;
        if (std::isnan(rise_m))
            rise_m = std::isnan(before_m) ? after_m - height_m(0, across) : height_m(0, across) - before_m;
        if (std::isnan(rise_m)) continue;
        const double weight = across == 0 ? 2 : 1;
        sum_m += weight * rise_m;
        weights += weight;
    }
    return weights > 0 ? sum_m / weights : 0;
}

/// Metres of rise for each metre east and south.
template <class Heights>
glm::dvec2 sobel_gradient(const Heights& height_m, glm::dvec2 spacing_m) {
    return glm::dvec2(sobel_rise_m(height_m), sobel_rise_m([&](int z, int x) { return height_m(x, z); })) /
           spacing_m;
}

/// In the world's axes.
inline glm::dvec3 normal_of(glm::dvec2 gradient) {
    return glm::normalize(glm::dvec3(-gradient.x, 1, -gradient.y));
}

}  // namespace talus::exports
