#pragma once

// Each kind of query, for one point, ray, line or sphere.

#include "query/grid_ray.hpp"
#include "query/kernels.hpp"

namespace talus::query {

GroundHeight height_at(Ground& ground, glm::dvec2 position_m);
GroundPoint point_at(Ground& ground, glm::dvec2 position_m);
/// For a point whose height and normal are known.
GroundPoint with_layer(Ground& ground, glm::dvec2 place, GroundHeight height, glm::dvec3 normal);

/// The ray's first meeting with the surface over a square. It works on every kind of ground, and reads no
/// tile that the ray clears.
std::optional<Meeting> descend(Ground& ground, const GridRay& ray, Square square);

RayHit cast_by_descent(Ground& ground, const GridRay& ray);

/// The part of a line that counts. Its length is negative if the line is too short to be blocked.
Ray ray_along(const SightLine& line);

/// From the ray along a line, and what that met.
Sight sight_from(Ground& ground, const Ray& ray, const RayHit& hit);

SweepHit sweep_sphere(Ground& ground, const Kernels& kernels, const SphereSweep& sweep);

}  // namespace talus::query
