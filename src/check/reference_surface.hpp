#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "core/grid.hpp"
#include "core/jobs.hpp"
#include "talus/height_grid.hpp"

namespace talus {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Points are origin + t * direction. With a unit direction, t is the distance from the eye.
struct PixelRay {
    glm::dvec3 origin_m;
    glm::dvec3 direction;

    glm::dvec3 at(double t) const { return origin_m + t * direction; }
};

struct Interval {
    double from;
    double to;

    bool empty() const { return from > to; }
};

/// How far under the surface a ray runs, over the distance at which it does.
struct Dip {
    double depth_per_m = 0;
    double t = 0;
};

enum class Cells : std::uint8_t { all, holes };

/// Detail displacement. The surface is then bilinear on its lattice, whose cells stand in for the map's.
struct Displacement {
    int halvings = 0;
    double highest_m = 0;
    /// At a cell's corners: north-west, north-east, south-west, south-east. Any thread may call it.
    std::function<glm::dvec4(glm::ivec2 cell)> rises_m;
};

/// The bilinear surface, built from samples alone, for checking pictures.
class ReferenceSurface {
public:
    /// The grid covers the holes. `holes` has a flag for each cell, row by row, or is empty.
    ReferenceSurface(Jobs jobs, HeightGrid grid, std::vector<bool> holes, Displacement displacement);

    const Jobs& jobs() const { return jobs_; }
    bool has_holes() const { return !holes_.empty(); }

    /// Nothing off the map.
    std::optional<double> height_m(glm::dvec2 position_m) const;
    /// The level direction in which the surface climbs, at the nearest point of the map; or zero.
    glm::dvec2 uphill(glm::dvec2 position_m) const;
    glm::dvec2 nearest_on_map(glm::dvec2 position_m) const;

    /// The places within a disc where the surface can have a ridge, a valley or an end: its samples, and
    /// where the lines between them cross its rim. Only the 17 lines nearest its centre, along each axis.
    std::vector<glm::dvec2> creases_within(glm::dvec2 centre_m, double radius_m) const;

    /// The part of an interval in which the ray is over the map.
    Interval over_map(const PixelRay& ray, Interval interval) const;

    /// The ray's worst dip within an interval, exactly, if it is deeper than `ignored_per_m`.
    std::optional<Dip> worst_dip(const PixelRay& ray, Interval interval, double ignored_per_m,
                                 Cells cells = Cells::all) const;

private:
    /// Height in metres = base + east * u + south * v + twist * u * v, within one cell.
    struct Cell {
        double base, east, south, twist;
    };

    /// With no displacement, at the corners of a square of the lattice that lies within one of the map's
    /// cells.
    glm::dvec4 plain_corners_m(glm::ivec2 first, int side) const;
    bool is_hole(glm::ivec2 at) const;
    Cell cell(glm::ivec2 at) const;
    glm::ivec2 cell_at(glm::dvec2 place) const;
    double highest_m(int level, glm::ivec2 block) const;
    Dip dip_in_cell(const PixelRay& ray, Interval interval, glm::ivec2 at) const;

    Jobs jobs_;
    Displacement displacement_;
    GridShape shape_;
    double offset_m_;
    double step_m_;
    Grid<std::int32_t> codes_;
    std::vector<bool> holes_;
    std::vector<Grid<std::int32_t>> highest_;  // Of blocks of 2, 4, 8... cells a side.
};

}  // namespace talus
