#include "check/reference_surface.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/jobs.hpp"

namespace talus {
namespace {

/// The greatest of each `span` x `span` block that starts on an even row and column.
Grid<std::int32_t> block_maxima(const Jobs& jobs, const Grid<std::int32_t>& values, int span) {
    Grid<std::int32_t> maxima((values.size() + 3 - span) / 2);
    parallel_for(jobs, maxima.height(), [&](int z) {
        for (int x = 0; x < maxima.width(); ++x) {
            std::int32_t highest = std::numeric_limits<std::int32_t>::min();
            for (int dz = 0; dz < span; ++dz)
                for (int dx = 0; dx < span; ++dx)
                    highest = std::max(highest, values.clamped(2 * x + dx, 2 * z + dz));
            maxima(x, z) = highest;
        }
    });
    return maxima;
}

glm::dvec2 level_part(glm::dvec3 vector) {
    return {vector.x, vector.z};
}

struct BlockExit {
    double t;
    int axis;
    int next_cell;  ///< The column or row that the ray enters.
};

/// Where origin + t * rate, in cells, leaves the block of cells from `first` to `last`.
BlockExit block_exit(glm::dvec2 origin, glm::dvec2 rate, glm::ivec2 first, glm::ivec2 last) {
    glm::dvec2 exits(infinity);
    for (int axis = 0; axis < 2; ++axis)
        if (rate[axis] != 0)
            exits[axis] = ((rate[axis] > 0 ? last[axis] + 1 : first[axis]) - origin[axis]) / rate[axis];
    const int axis = exits.x < exits.y ? 0 : 1;
    return {exits[axis], axis, rate[axis] > 0 ? last[axis] + 1 : first[axis] - 1};
}

}  // namespace

ReferenceSurface::ReferenceSurface(Jobs jobs, HeightGrid grid, std::vector<bool> holes,
                                   Displacement displacement)
    : jobs_(std::move(jobs)),
      displacement_(std::move(displacement)),
      shape_{((grid.shape.width - 1) << displacement_.halvings) + 1,
             ((grid.shape.height - 1) << displacement_.halvings) + 1,
             grid.shape.spacing_m / static_cast<double>(1 << displacement_.halvings)},
      offset_m_(grid.offset_m),
      step_m_(grid.step_m),
      codes_({grid.shape.width, grid.shape.height}, std::move(grid.codes)),
      holes_(std::move(holes)) {
    highest_.push_back(block_maxima(jobs_, codes_, 3));
    while (highest_.back().size() != glm::ivec2(1, 1))
        highest_.push_back(block_maxima(jobs_, highest_.back(), 2));
}

glm::dvec4 ReferenceSurface::plain_corners_m(glm::ivec2 first, int side) const {
    const glm::ivec2 at = first >> displacement_.halvings;
    const glm::dvec4 m = offset_m_ + step_m_ * glm::dvec4(codes_(at.x, at.y), codes_(at.x + 1, at.y),
                                                          codes_(at.x, at.y + 1), codes_(at.x + 1, at.y + 1));
    if (displacement_.halvings == 0) return m;
    const double per_cell = 1 << displacement_.halvings;
    const glm::dvec2 from = glm::dvec2(first) / per_cell - glm::dvec2(at);
    const glm::dvec2 to = from + side / per_cell;
    const glm::dvec4 east(from.x, to.x, from.x, to.x);
    return glm::mix(glm::mix(glm::dvec4(m[0]), glm::dvec4(m[1]), east),
                    glm::mix(glm::dvec4(m[2]), glm::dvec4(m[3]), east),
                    glm::dvec4(from.y, from.y, to.y, to.y));
}

bool ReferenceSurface::is_hole(glm::ivec2 at) const {
    at >>= displacement_.halvings;
    return has_holes() && holes_[static_cast<std::size_t>(at.y) * (codes_.width() - 1) + at.x];
}

ReferenceSurface::Cell ReferenceSurface::cell(glm::ivec2 at) const {
    const glm::dvec4 m =
        plain_corners_m(at, 1) + (displacement_.rises_m ? displacement_.rises_m(at) : glm::dvec4(0));
    return {m[0], m[1] - m[0], m[2] - m[0], m[0] - m[1] - m[2] + m[3]};
}

glm::ivec2 ReferenceSurface::cell_at(glm::dvec2 place) const {
    return glm::clamp(place, glm::dvec2(0), glm::dvec2(shape_.width - 2, shape_.height - 2));
}

glm::dvec2 ReferenceSurface::nearest_on_map(glm::dvec2 position_m) const {
    return glm::clamp(position_m, glm::dvec2(0), shape_.extent_m());
}

std::optional<double> ReferenceSurface::height_m(glm::dvec2 position_m) const {
    if (nearest_on_map(position_m) != position_m) return std::nullopt;
    const glm::dvec2 place = position_m / shape_.spacing_m;
    const Cell here = cell(cell_at(place));
    const glm::dvec2 within = place - glm::dvec2(cell_at(place));
    return here.base + here.east * within.x + (here.south + here.twist * within.x) * within.y;
}

glm::dvec2 ReferenceSurface::uphill(glm::dvec2 position_m) const {
    const glm::dvec2 place = nearest_on_map(position_m) / shape_.spacing_m;
    const Cell here = cell(cell_at(place));
    const glm::dvec2 within = place - glm::dvec2(cell_at(place));
    const glm::dvec2 slope =
        glm::dvec2(here.east + here.twist * within.y, here.south + here.twist * within.x) / shape_.spacing_m;
    return glm::length(slope) > 0 ? glm::normalize(slope) : glm::dvec2(0);
}

std::vector<glm::dvec2> ReferenceSurface::creases_within(glm::dvec2 centre_m, double radius_m) const {
    constexpr double most_lines = 8;
    const glm::dvec2 centre = centre_m / shape_.spacing_m;
    const glm::dvec2 reach = glm::min(radius_m / shape_.spacing_m, most_lines + 0.5);
    const glm::dvec2 last_sample(shape_.width - 1, shape_.height - 1);
    const glm::ivec2 first = glm::clamp(glm::ceil(centre - reach), glm::dvec2(0), last_sample + 1.0);
    const glm::ivec2 last = glm::clamp(glm::floor(centre + reach), glm::dvec2(-1), last_sample);
    std::vector<glm::dvec2> places;
    for (const int axis : {0, 1}) {
        const int other = 1 - axis;
        for (int line = first[axis]; line <= last[axis]; ++line) {
            glm::dvec2 place_m = centre_m;
            place_m[axis] = line * shape_.spacing_m[axis];
            const double off_m = place_m[axis] - centre_m[axis];
            const double half_chord_m = std::sqrt(std::max(radius_m * radius_m - off_m * off_m, 0.0));
            const auto add = [&](double along_m) {
                place_m[other] = along_m;
                if (nearest_on_map(place_m) == place_m) places.push_back(place_m);
            };
            add(centre_m[other] - half_chord_m);
            add(centre_m[other] + half_chord_m);
            for (int sample = first[other]; sample <= last[other]; ++sample)
                if (std::abs(sample * shape_.spacing_m[other] - centre_m[other]) <= half_chord_m)
                    add(sample * shape_.spacing_m[other]);
        }
    }
    return places;
}

Interval ReferenceSurface::over_map(const PixelRay& ray, Interval interval) const {
    const glm::dvec2 origin = level_part(ray.origin_m);
    const glm::dvec2 direction = level_part(ray.direction);
    for (int axis = 0; axis < 2; ++axis) {
        if (direction[axis] == 0) {
            if (nearest_on_map(origin)[axis] != origin[axis]) return {infinity, 0};
            continue;
        }
        const double first = -origin[axis] / direction[axis];
        const double second = (shape_.extent_m()[axis] - origin[axis]) / direction[axis];
        interval.from = std::max(interval.from, std::min(first, second));
        interval.to = std::min(interval.to, std::max(first, second));
    }
    return interval;
}

double ReferenceSurface::highest_m(int level, glm::ivec2 block) const {
    const int above_cells = level - displacement_.halvings;
    if (above_cells > 0)
        return offset_m_ + step_m_ * highest_[above_cells - 1](block.x, block.y) + displacement_.highest_m;
    const glm::dvec4 m = plain_corners_m(block << level, 1 << level);
    return std::max({m[0], m[1], m[2], m[3]}) + displacement_.highest_m;
}

Dip ReferenceSurface::dip_in_cell(const PixelRay& ray, Interval interval, glm::ivec2 at) const {
    const Cell here = cell(at);
    const glm::dvec3 start = ray.at(interval.from);
    const glm::dvec2 within = level_part(start) / shape_.spacing_m - glm::dvec2(at);
    const glm::dvec2 rate = level_part(ray.direction) / shape_.spacing_m;
    // The depth under the surface, s metres into the interval, is a * s^2 + b * s + c.
    const double a = here.twist * rate.x * rate.y;
    const double b = (here.east + here.twist * within.y) * rate.x +
                     (here.south + here.twist * within.x) * rate.y - ray.direction.y;
    const double c =
        here.base + here.east * within.x + (here.south + here.twist * within.x) * within.y - start.y;

    Dip worst{c / interval.from, interval.from};
    const auto consider = [&](double t) {
        const double s = t - interval.from;
        const double depth_per_m = ((a * s + b) * s + c) / t;
        if (depth_per_m > worst.depth_per_m) worst = {depth_per_m, t};
    };
    consider(interval.to);
    if (a < 0) {
        // Where the depth over the distance stops growing.
        const double squared = interval.from * interval.from - (b * interval.from - c) / a;
        if (squared > interval.from * interval.from && squared < interval.to * interval.to)
            consider(std::sqrt(squared));
    }
    return worst;
}

std::optional<Dip> ReferenceSurface::worst_dip(const PixelRay& ray, Interval interval, double ignored_per_m,
                                               Cells cells) const {
    interval = over_map(ray, interval);
    if (interval.empty()) return std::nullopt;
    const glm::dvec2 origin = level_part(ray.origin_m) / shape_.spacing_m;
    const glm::dvec2 rate = level_part(ray.direction) / shape_.spacing_m;
    const glm::ivec2 last_cell(shape_.width - 2, shape_.height - 2);
    const int top_level = static_cast<int>(highest_.size()) + displacement_.halvings;

    // The walk moves from block to block by whole numbers, so rounding cannot make it stall or skip a cell.
    std::optional<Dip> worst;
    double t = interval.from;
    glm::ivec2 at = cell_at(origin + rate * t);
    int level = top_level;
    while (true) {
        const glm::ivec2 first = (at >> level) << level;
        const glm::ivec2 last = glm::min(first + (1 << level) - 1, last_cell);
        const auto [exit_t, axis, next_cell] = block_exit(origin, rate, first, last);
        const double end = std::clamp(exit_t, t, interval.to);

        // A dip can be ignored exactly where this steeper ray stays above the ground.
        const double climb = ray.direction.y + ignored_per_m;
        if (ray.origin_m.y + climb * (climb < 0 ? end : t) < highest_m(level, at >> level)) {
            if (level > 0) {
                --level;
                continue;
            }
            const Dip dip = dip_in_cell(ray, {t, end}, at);
            if (dip.depth_per_m > ignored_per_m && (cells == Cells::all || is_hole(at))) {
                worst = dip;
                ignored_per_m = dip.depth_per_m;
            }
        }

        if (end >= interval.to) return worst;
        t = end;
        at = glm::clamp(cell_at(origin + rate * t), first, last);
        at[axis] = next_cell;
        if (at[axis] < 0 || at[axis] > last_cell[axis]) return worst;
        if (level < top_level && (at[axis] >> (level + 1)) != (first[axis] >> (level + 1))) ++level;
    }
}

}  // namespace talus
