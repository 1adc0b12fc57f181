#pragma once

#include "query/ground.hpp"

namespace talus::query {

GroundHeight height_at(Ground& ground, glm::dvec2 position_m);
GroundPoint point_at(Ground& ground, glm::dvec2 position_m);
/// For a point whose height and normal are known.
GroundPoint with_layer(Ground& ground, glm::dvec2 place, GroundHeight height, glm::dvec3 normal);

}  // namespace talus::query
