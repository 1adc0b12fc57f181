// A sphere has no closed form against a twisted cell. So the search always divides the piece of ground that
// could be touched first: squares down to cells, and then cells, whose twist quarters with each halving.
#include "query/queries.hpp"

#include <queue>

#include "core/failure.hpp"

namespace talus::query {
namespace {

/// A piece that is this near to a plane is taken for it.
constexpr double flat_enough_m = 1e-6;

struct Piece {
    double rank_m = 0;  // No touch within it is sooner. Negative for an overlap, as deep as that could be.
    int depth = 0;
    Square square{};
    std::optional<Cell> cell;
    glm::dvec3 to_centre_m{0, 0, 0};

    bool operator<(const Piece& other) const {
        return std::pair(other.rank_m, depth) < std::pair(rank_m, other.depth);
    }
};

class SweepSearch {
public:
    SweepSearch(Ground& ground, const Kernels& kernels, glm::dvec3 start_m, const Approach& approach)
        : ground_(ground),
          space_(ground.space()),
          kernels_(kernels),
          start_m_(start_m),
          approach_(approach) {}

    SweepHit run() {
        start_around_path();
        for (int step = 0; !pieces_.empty() && !ground_.lacks_tile(); ++step) {
            if (step == max_sweep_steps) fail("the sweep is too large");
            const Piece piece = pieces_.top();
            pieces_.pop();
            if (piece.cell && thickness_m(*piece.cell) <= flat_enough_m) return hit_on(piece, *piece.cell);
            divide(piece);
        }
        return {};
    }

private:
    /// With the few squares, no larger than need be, that hold all that the sphere passes over.
    void start_around_path() {
        const glm::dvec3 from = space_.from_host(start_m_);
        const glm::dvec3 to = from + approach_.direction * approach_.to_m * space_.per_m;
        const glm::dvec3 reach = (approach_.radius_m + 1e-3) * space_.per_m;
        const auto on_map = [&](glm::dvec3 point) {
            return glm::clamp(glm::dvec2(point.x, point.z), glm::dvec2(0), glm::dvec2(space_.cells));
        };
        const glm::dvec2 low = on_map(glm::min(from, to) - reach);
        const glm::dvec2 high = on_map(glm::max(from, to) + reach);
        // Larger than a leaf, since it is their quarters that are tried.
        Square square{ground_.leaf_log2() + 1, {0, 0}};
        while (square.size() < std::max(high.x - low.x, high.y - low.y)) ++square.size_log2;
        GridRect{low / square.size(), high / square.size() + 1.0}.for_each(
            [&](glm::ivec2 at) { pieces_.push({.rank_m = -INFINITY, .square = {square.size_log2, at}}); });
    }

    double thickness_m(const Cell& cell) const {
        return std::abs(cell.twist) * cell.size.x * cell.size.y / 4 * space_.unit_m.y;
    }
    glm::dvec3 from_start_m(glm::dvec3 point) const {
        return space_.corner_m - start_m_ + point * space_.unit_m;
    }

    static void set(Quarters& quarters, int i, glm::dvec3 first_m, glm::dvec3 size_m) {
        for (int axis = 0; axis < 3; ++axis) {
            quarters.first[axis][i] = first_m[axis];
            quarters.size[axis][i] = size_m[axis];
        }
    }

    void set_facet(Quarters& quarters, int i, const Cell& cell) const {
        const glm::dvec2 middle = cell.first + cell.size / 2.0;
        const glm::dvec2 slope = cell.slope_at(middle);
        set(quarters, i,
            from_start_m({cell.first.x, cell.code_at(middle) - glm::dot(slope, cell.size) / 2, cell.first.y}),
            {cell.size.x * space_.unit_m.x, thickness_m(cell), cell.size.y * space_.unit_m.z});
        quarters.slope_x[i] = slope.x * space_.unit_m.y * space_.per_m.x;
        quarters.slope_z[i] = slope.y * space_.unit_m.y * space_.per_m.z;
    }

    /// Returns whether there is any ground in it.
    bool make_quarter(const Piece& whole, int i, Piece& part, Quarters& quarters) {
        if (whole.cell) {
            const glm::dvec2 half = whole.cell->size / 2.0;
            part.cell = whole.cell->part(whole.cell->first + half * glm::dvec2(i & 1, i >> 1), half);
        } else {
            part.square = whole.square.child(i);
            const std::optional<Box> box = ground_.box(part.square);
            if (!box) return false;
            if (quarters.are_boxes) {
                set(quarters, i, from_start_m(box->low), (box->high - box->low) * space_.unit_m);
                return true;
            }
            part.cell = ground_.leaf(part.square.at);
        }
        if (part.cell) set_facet(quarters, i, *part.cell);
        return part.cell.has_value();
    }

    void divide(const Piece& whole) {
        Quarters quarters{.are_boxes = !whole.cell && whole.square.size_log2 - 1 > ground_.leaf_log2()};
        std::array<Piece, 4> parts;
        std::array<bool, 4> has_ground{};
        for (int i = 0; i < 4; ++i) has_ground[i] = make_quarter(whole, i, parts[i], quarters);

        Touches touches;
        approach_.from_m = std::max(whole.rank_m, 0.0);
        kernels_.touches(quarters, approach_, touches);
        for (int i = 0; i < 4; ++i) {
            if (!has_ground[i] || std::isinf(touches.along_m[i])) continue;
            parts[i].rank_m = touches.along_m[i] > 0 ? touches.along_m[i] : std::min(touches.gap_m[i], 0.0);
            parts[i].depth = whole.depth + 1;
            parts[i].to_centre_m = {touches.to_centre_m[0][i], touches.to_centre_m[1][i],
                                    touches.to_centre_m[2][i]};
            pieces_.push(parts[i]);
        }
    }

    SweepHit hit_on(const Piece& piece, const Cell& cell) const {
        const double along_m = std::max(piece.rank_m, 0.0);
        const glm::dvec3 contact_m = start_m_ + approach_.direction * along_m - piece.to_centre_m;
        const double apart_m = glm::length(piece.to_centre_m);
        const glm::dvec3 normal =
            apart_m > 100 * flat_enough_m ? piece.to_centre_m / apart_m : space_.normal(cell.slope);
        return {along_m, std::max(-piece.rank_m, 0.0), contact_m, normal, Outcome::hit};
    }

    Ground& ground_;
    const GridSpace& space_;
    const Kernels& kernels_;
    glm::dvec3 start_m_;
    Approach approach_;
    std::priority_queue<Piece> pieces_;
};

}  // namespace

SweepHit sweep_sphere(Ground& ground, const Kernels& kernels, const SphereSweep& sweep) {
    const bool has_radius = sweep.radius_m >= 0 && sweep.radius_m <= max_sweep_radius_m;
    const std::optional<glm::dvec3> direction = unit_direction(sweep.path.direction);
    if (!has_radius || !direction) return {.is_invalid = true};

    // The centre's way through a box so large that the sphere starts clear if it starts outside.
    GridSpace grown = ground.space();
    grown.low -= (sweep.radius_m + 1) * grown.per_m;
    grown.high += (sweep.radius_m + 1) * grown.per_m;
    const std::optional<GridRay> path = GridRay::from(sweep.path, grown);
    if (!path) return {.is_invalid = !is_valid(sweep.path)};
    SweepHit hit = ground.answer([&] {
        return SweepSearch(ground, kernels, grown.to_host(path->origin),
                           {*direction, sweep.radius_m, 0, path->length_m})
            .run();
    });
    if (hit) hit.distance_m += path->skipped_m;
    hit.is_invalid = hit.outcome == Outcome::miss && !is_valid(sweep.path);
    return hit;
}

}  // namespace talus::query
