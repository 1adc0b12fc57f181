#pragma once

#include <optional>

#include "query/cell.hpp"
#include "query/grid_space.hpp"
#include "talus/surface.hpp"

namespace talus::query {

/// Stands in for a component of 0, so that no slab test divides by it.
inline constexpr double least_component = 1e-60;

/// Nothing for one that has no length, or is no number.
inline std::optional<glm::dvec3> unit_direction(glm::dvec3 direction) {
    double squared = glm::dot(direction, direction);
    if (squared < 1e-200 || squared > 1e200) {
        direction /= std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
        squared = glm::dot(direction, direction);
    }
    if (std::isnan(squared)) return std::nullopt;
    return direction * (1 / std::sqrt(squared));
}

/// False for NaN.
inline bool is_near_enough(glm::dvec3 origin_m) {
    return glm::all(glm::lessThanEqual(glm::abs(origin_m), glm::dvec3(max_ray_origin_m)));
}

/// Whether a miss means that the way is free.
inline bool is_valid(const Ray& ray) {
    const glm::dvec3 size = glm::abs(ray.direction);
    return is_near_enough(ray.origin_m) && ray.max_distance_m >= 0 && size != glm::dvec3(0) &&
           glm::all(glm::lessThan(size, glm::dvec3(INFINITY)));
}

/// A stretch of a ray, in metres along it.
struct Stretch {
    double from;
    double to;

    bool is_empty() const { return from > to; }
    /// To where the ray's `origin + t / inverse` is between `low` and `high`.
    void clip(double origin, double inverse, double low, double high) {
        const double at_low = (low - origin) * inverse;
        const double at_high = (high - origin) * inverse;
        from = std::max(from, std::min(at_low, at_high));
        to = std::min(to, std::max(at_low, at_high));
    }
};

struct Meeting {
    double along_m;
    glm::dvec2 slope;
    bool is_from_below;
};

/// The part of a ray that is in the world's box, in grid space. It starts there, so that rounding does not
/// grow with the distance to the host's origin.
struct GridRay {
    glm::dvec3 origin;
    glm::dvec3 step;  ///< For each metre.
    glm::dvec3 inverse;
    double skipped_m;
    double length_m;

    /// Before it is cut to the box.
    static GridRay through(glm::dvec3 origin, glm::dvec3 step, double length_m) {
        for (double* part : {&step.x, &step.y, &step.z})
            *part = std::abs(*part) < least_component ? least_component : *part;
        return {origin, step, 1.0 / step, 0, length_m};
    }

    static std::optional<GridRay> from(const Ray& ray, const GridSpace& space) {
        const std::optional<glm::dvec3> direction = unit_direction(ray.direction);
        const glm::dvec3 origin = space.from_host(ray.origin_m);
        if (!direction || !std::isfinite(origin.x + origin.y + origin.z) || std::isnan(ray.max_distance_m))
            return std::nullopt;
        GridRay own = through(origin, *direction * space.per_m, ray.max_distance_m);
        const Stretch inside = own.within({space.low, space.high});
        if (inside.is_empty() || !std::isfinite(inside.to)) return std::nullopt;
        own.origin = glm::clamp(own.at(inside.from), space.low, space.high);
        own.skipped_m = inside.from;
        own.length_m = inside.to - inside.from;
        return own;
    }

    glm::dvec3 at(double along_m) const { return origin + step * along_m; }

    Stretch within(const Box& box) const {
        Stretch stretch{0, length_m};
        stretch.clip(origin.x, inverse.x, box.low.x, box.high.x);
        stretch.clip(origin.y, inverse.y, box.low.y, box.high.y);
        stretch.clip(origin.z, inverse.z, box.low.z, box.high.z);
        return stretch;
    }

    RayHit hit(const Meeting& meeting, const GridSpace& space) const {
        return {skipped_m + meeting.along_m,
                space.to_host(at(meeting.along_m)),
                space.normal(meeting.slope),
                Outcome::hit,
                true,
                meeting.is_from_below};
    }
};

/// A ray this near to a cell touches it. Two cells differ by less over the side that they share, so a ray
/// cannot leave one above the surface and enter the next below it.
inline double touching_codes(const Cell& cell, const GridSpace& space) {
    return space.code_noise + space.place_noise * (std::abs(cell.slope.x) + std::abs(cell.slope.y) +
                                                   std::abs(cell.twist) * cell.size.x);
}

/// Over a cell, the ray's height above the surface is a parabola.
inline std::optional<Meeting> meet(const GridRay& ray, const Cell& cell, const GridSpace& space) {
    Stretch over{0, ray.length_m};
    const glm::dvec2 last = cell.first + cell.size;
    over.clip(ray.origin.x, ray.inverse.x, cell.first.x - space.margin, last.x + space.margin);
    over.clip(ray.origin.z, ray.inverse.z, cell.first.y - space.margin, last.y + space.margin);
    const glm::dvec3 start = ray.at(over.from);
    const glm::dvec2 place(start.x, start.z);
    const glm::dvec2 run(ray.step.x, ray.step.z);
    const double above = start.y - cell.code_at(place);
    const double side = std::copysign(1.0, above);
    const double gap = std::abs(above);
    const double opening = side * (ray.step.y - glm::dot(cell.slope_at(place), run));
    const double bend = -side * cell.twist * run.x * run.y;

    const double length = over.to - over.from;
    const double touching = touching_codes(cell, space);
    const double clearance = gap - touching;
    const bool dips =
        opening < 0 && -opening < 2 * bend * length && opening * opening >= 4 * bend * clearance;
    if (length < 0 || !(clearance <= 0 || dips || clearance + (opening + bend * length) * length <= 0))
        return std::nullopt;

    // Of the two forms of the root, the one that does not cancel.
    const double sum = std::abs(opening) + std::sqrt(std::max(opening * opening - 4 * bend * gap, 0.0));
    const double root = opening <= 0 ? 2 * gap / sum : sum / (-2 * bend);
    const double further = clearance <= 0 ? 0 : std::min(length, root);
    return Meeting{over.from + further, cell.slope_at(place + run * further), above < -touching};
}

}  // namespace talus::query
