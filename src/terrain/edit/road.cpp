#include <map>

#include "terrain/edit/sculpting.hpp"

namespace talus {
namespace {

/// A road is made a square at a time, so that a long one costs its length and not its bounding box.
constexpr int road_square = 128;
constexpr std::size_t max_road_pieces = 1 << 20;

glm::dvec2 in_plan(glm::dvec3 point_m) {
    return {point_m.x, point_m.z};
}

/// From the map's corner, with heights that are the host's. Repeated points are dropped.
std::vector<glm::dvec3> road_knots(const Road& road, const Draft& draft) {
    std::vector<glm::dvec3> knots_m;
    for (const glm::dvec3 point_m : road.points_m) {
        const glm::dvec2 at_m = from_corner_m(draft.world().info(), in_plan(point_m));
        if (!knots_m.empty() && glm::distance(in_plan(knots_m.back()), at_m) < 1e-6) continue;
        knots_m.emplace_back(
            at_m.x, std::isnan(point_m.y) ? ground_m(draft, in_plan(point_m), "road's point") : point_m.y,
            at_m.y);
    }
    if (knots_m.size() < 2) fail("the road has no length; give two points that are apart");
    return knots_m;
}

/// A Catmull-Rom curve that is timed by distance, so that uneven gaps make no loops, in straight pieces.
std::vector<glm::dvec3> centre_line(std::span<const glm::dvec3> knots_m, double piece_m) {
    const auto gap_m = [&](std::size_t from, std::size_t to) {
        return glm::distance(in_plan(knots_m[from]), in_plan(knots_m[to]));
    };
    const auto heading = [&](std::size_t knot) {
        const std::size_t before = std::max<std::size_t>(knot, 1) - 1;
        const std::size_t after = std::min(knot + 1, knots_m.size() - 1);
        return (knots_m[after] - knots_m[before]) / (gap_m(before, knot) + gap_m(knot, after));
    };
    std::vector<glm::dvec3> line_m{knots_m[0]};
    for (std::size_t knot = 0; knot + 1 < knots_m.size(); ++knot) {
        const double length_m = gap_m(knot, knot + 1);
        const double pieces = std::ceil(length_m / piece_m);
        if (static_cast<double>(line_m.size()) + pieces > max_road_pieces)
            fail("the road is over {:g} m long, which is the limit for one edit; make it in parts",
                 max_road_pieces * piece_m);
        for (int piece = 1; piece <= pieces; ++piece) {
            const double t = piece / pieces;
            line_m.push_back(glm::mix(knots_m[knot], knots_m[knot + 1], eased(t)) +
                             length_m * t * (1 - t) * (heading(knot) * (1 - t) - heading(knot + 1) * t));
        }
    }
    return line_m;
}

/// The point of the centre line that is nearest to a sample.
struct Abreast {
    double distance_m = INFINITY;
    double height_m = 0;
};

class RoadPlan {
public:
    RoadPlan(const Road& road, const Draft& draft)
        : spacing_m_(draft.world().info().shape.spacing_m),
          size_(draft.layout().samples(0)),
          // Every cell that the bed touches is levelled, or the bed would not be.
          level_m_(road.width_m / 2 + glm::length(spacing_m_)),
          reach_m_(level_m_ + road.shoulder_m),
          line_m_(
              centre_line(road_knots(road, draft), std::max({spacing_m_.x, spacing_m_.y, reach_m_ / 16}))) {
        // A road that crosses itself again and again measures the same samples as often.
        std::int64_t measured = 0;
        for (std::size_t piece = 0; piece + 1 < line_m_.size(); ++piece) {
            measured += samples_near(piece).count();
            samples_near(piece).squares(road_square).for_each([&](glm::ivec2 square) {
                pieces_[{square.y, square.x}].push_back(piece);
                if (std::ssize(pieces_) * road_square * road_square > 4 * max_edit_samples ||
                    measured > 64 * max_edit_samples)
                    fail("the road covers more than {} samples, the limit for one edit; make it in parts",
                         max_edit_samples);
            });
        }
        if (pieces_.empty()) fail("the road covers no sample; all of it is off the map");
    }

    double level_m() const { return level_m_; }

    template <class Visit>
    void for_each_square(const Visit& visit) const {
        for (const auto& [key, pieces] : pieces_) {
            const glm::ivec2 square(key.second, key.first);
            Band<Abreast> nearest(size_, GridRect{square, square + 1}.scaled(road_square));
            for (const std::size_t piece : pieces) measure_from(piece, nearest);
            visit(nearest);
        }
    }

private:
    GridRect samples_near(std::size_t piece) const {
        const glm::dvec2 from_m = in_plan(line_m_[piece]);
        const glm::dvec2 to_m = in_plan(line_m_[piece + 1]);
        const auto sample = [&](glm::dvec2 at_m) {
            return glm::clamp(glm::ceil(at_m / spacing_m_), glm::dvec2(0), glm::dvec2(size_));
        };
        return {sample(glm::min(from_m, to_m) - reach_m_), sample(glm::max(from_m, to_m) + reach_m_)};
    }

    void measure_from(std::size_t piece, Band<Abreast>& nearest) const {
        const glm::dvec3 run_m = line_m_[piece + 1] - line_m_[piece];
        const glm::dvec2 per_m = in_plan(run_m) / std::max(glm::dot(in_plan(run_m), in_plan(run_m)), 1e-30);
        samples_near(piece).within(nearest.held()).for_each([&](glm::ivec2 at) {
            const glm::dvec2 offset_m = glm::dvec2(at) * spacing_m_ - in_plan(line_m_[piece]);
            const double t = std::clamp(glm::dot(offset_m, per_m), 0.0, 1.0);
            const double distance_m = glm::length(offset_m - t * in_plan(run_m));
            Abreast& best = nearest(at.x, at.y);
            if (distance_m < best.distance_m) best = {distance_m, line_m_[piece].y + t * run_m.y};
        });
    }

    glm::dvec2 spacing_m_;
    glm::ivec2 size_;
    double level_m_;
    double reach_m_;
    std::vector<glm::dvec3> line_m_;
    std::map<std::pair<int, int>, std::vector<std::size_t>> pieces_;  // By a square's row and column.
};

}  // namespace

void carry_out(const Road& road, Step& step) {
    const RoadPlan plan(road, step.draft());
    const double per_shoulder_m = 1 / std::max(road.shoulder_m, 1e-9);
    const glm::dvec2 spacing_m = step.draft().world().info().shape.spacing_m;
    const bool paints = road.layer || !road.layer_name.empty();
    const int layer = paints ? layer_to_paint(step, road.layer.value_or(0), road.layer_name) : 0;
    plan.for_each_square([&](const Band<Abreast>& nearest) {
        if (paints)
            paint_over(step, nearest.held(), layer, [&](glm::ivec2 at) {
                return eased(0.5 + (road.width_m / 2 - nearest(at.x, at.y).distance_m) /
                                       std::max(spacing_m.x, spacing_m.y));
            });
        reshape(step, nearest.held(), [&](glm::ivec2 at, double ground_m) {
            const Abreast& bed = nearest(at.x, at.y);
            return (bed.height_m - ground_m) *
                   (1 - eased((bed.distance_m - plan.level_m()) * per_shoulder_m));
        });
    });
}

}  // namespace talus
