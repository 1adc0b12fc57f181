#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "talus/world.hpp"

namespace talus::test {

/// Metres at a column and a row.
using HeightFunction = std::function<double(int, int)>;

HeightGrid make_grid(const GridShape& shape, const HeightFunction& height_m);
World make_world(const GridShape& shape, const HeightFunction& height_m);

/// The samples that `is_void` names make holes.
World make_holed_world(const GridShape& shape, const HeightFunction& height_m,
                       const std::function<bool(int, int)>& is_void);

/// Hills of every size from 4 cells up, with noise on top.
HeightFunction rough_hills(double relief_m, std::uint32_t seed = 1);

struct NamedTerrain {
    std::string name;
    GridShape shape;
    HeightFunction height_m;
};

/// What breaks terrain engines: cliffs, spikes, checkerboards, a plane, and maps of slow-path sizes.
std::vector<NamedTerrain> hard_terrains();

}  // namespace talus::test
