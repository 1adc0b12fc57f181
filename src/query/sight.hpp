#pragma once

#include "query/ground.hpp"

namespace talus::query {

/// The part of a line that counts. Its length is negative if the line is too short to be blocked.
Ray ray_along(const SightLine& line);

/// From the ray along a line, and what that met.
Sight sight_from(Ground& ground, const Ray& ray, const RayHit& hit);

}  // namespace talus::query
