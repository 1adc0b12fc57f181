#pragma once

#include <functional>
#include <string>

#include "core/grid.hpp"
#include "talus/surface.hpp"

namespace talus::queries {

/// One library, set up in one way, with a set of rays in its own format. Only `cast` is timed.
struct Run {
    std::function<void()> cast;
    /// Afterwards. Infinite for a miss.
    std::function<double(std::size_t ray)> distance_m;
};

struct Caster {
    std::string library;
    std::string way;
    std::size_t held_bytes = 0;
    /// The rays have unit directions, end within the map's box, and outlive the run.
    std::function<Run(std::span<const Ray>)> prepare;
};

/// Every way that is worth trying, so that the best can stand for the library.
std::vector<Caster> embree_casters(const Grid<float>& heights_m, glm::dvec2 spacing_m);
std::vector<Caster> bullet_casters(const Grid<float>& heights_m, glm::dvec2 spacing_m);

}  // namespace talus::queries
