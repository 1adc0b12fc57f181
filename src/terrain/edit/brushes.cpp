// The edits that act on a disc.
#include "terrain/edit/sculpting.hpp"

namespace talus {
namespace {

/// A brush, as it lies on the samples.
class Dab {
public:
    Dab(const Step& step, const Brush& brush, const char* what) : radius_m_(brush.radius_m) {
        const WorldInfo& world = step.draft().world().info();
        spacing_m_ = world.shape.spacing_m;
        centre_m_ = from_corner_m(world, brush.centre_m);
        per_fade_m_ = 1 / std::max(brush.softness * radius_m_, 1e-9);
        samples_ = samples_in(world, centre_m_ - radius_m_, centre_m_ + radius_m_, what);
        const glm::ivec2 nearest = glm::clamp(glm::round(centre_m_ / spacing_m_), glm::dvec2(samples_.first),
                                              glm::dvec2(samples_.end - 1));
        if (!holds(nearest))
            fail("the {} covers no sample: the nearest is {:g} m from its centre; give a greater radius",
                 what, distance_m(nearest));
    }

    GridRect samples() const { return samples_; }
    bool holds(glm::ivec2 sample) const { return distance_m(sample) <= radius_m_; }
    double weight(glm::ivec2 sample) const {
        return eased((radius_m_ + 1e-9 - distance_m(sample)) * per_fade_m_);
    }

private:
    double distance_m(glm::ivec2 sample) const {
        return plan_length(sample.x * spacing_m_.x - centre_m_.x, sample.y * spacing_m_.y - centre_m_.y);
    }

    double radius_m_;
    glm::dvec2 spacing_m_{};
    glm::dvec2 centre_m_{};
    double per_fade_m_ = 0;
    GridRect samples_;
};

/// For each sample, the sum of the codes within a reach along both axes. Beyond the map's edge the ground
/// goes on as its mirror image turned over, so that a slope stays a slope up to the edge.
Band<std::int64_t> box_sums(const Band<std::int32_t>& codes, GridRect samples, int reach) {
    const auto sum_along = [&](const auto& from, GridRect places, int axis) {
        const int last = codes.size()[axis] - 1;
        Band<std::int64_t> sums(codes.size(), places);
        places.for_each([&](glm::ivec2 at) {
            const auto value = [&](int index) {
                glm::ivec2 other = at;
                other[axis] = std::clamp(index, 0, last);
                return std::int64_t{from(other.x, other.y)};
            };
            const auto continued = [&](int index) {
                const int edge = std::clamp(index, 0, last);
                return edge == index ? value(index) : 2 * value(edge) - value(2 * edge - index);
            };
            std::int64_t& sum = sums(at.x, at.y);
            if (at[axis] == places.first[axis]) {
                for (int index = at[axis] - reach; index <= at[axis] + reach; ++index)
                    sum += continued(index);
            } else {
                sum = sums(at.x - 1 + axis, at.y - axis) + continued(at[axis] + reach) -
                      continued(at[axis] - reach - 1);
            }
        });
        return sums;
    };
    const glm::ivec2 rows(0, reach);
    return sum_along(
        sum_along(codes, GridRect{samples.first - rows, samples.end + rows}.within(codes.size()), 0), samples,
        1);
}

}  // namespace

void carry_out(const Raise& raise, Step& step) {
    const Dab dab(step, raise.brush, "brush");
    reshape(step, dab.samples(),
            [dab, by_m = raise.by_m](glm::ivec2 at, double /*height_m*/) { return by_m * dab.weight(at); });
}

void carry_out(const Lower& lower, Step& step) {
    carry_out(Raise{lower.brush, -lower.by_m}, step);
}

void carry_out(const Flatten& flatten, Step& step) {
    const Dab dab(step, flatten.brush, "brush");
    const double level_m =
        flatten.height_m ? *flatten.height_m : ground_m(step.draft(), flatten.brush.centre_m, "brush");
    reshape(step, dab.samples(), [&](glm::ivec2 at, double height_m) {
        return (level_m - height_m) * flatten.strength * dab.weight(at);
    });
}

void carry_out(const Smooth& smooth, Step& step) {
    const Dab dab(step, smooth.brush, "brush");
    const Band<std::int32_t> codes = step.draft().heights(0, dab.samples().grown(smooth.reach_cells));
    const Band<std::int64_t> sums = box_sums(codes, dab.samples(), smooth.reach_cells);
    const double count = (2 * smooth.reach_cells + 1) * (2 * smooth.reach_cells + 1);
    const double full_m = step.draft().world().info().step_m * smooth.strength;
    reshape(step, dab.samples(), [&](glm::ivec2 at, double /*height_m*/) {
        return (static_cast<double>(sums(at.x, at.y)) / count - codes(at.x, at.y)) * full_m * dab.weight(at);
    });
}

void carry_out(const Paint& paint, Step& step) {
    const Dab dab(step, paint.brush, "brush");
    paint_over(step, dab.samples(), layer_to_paint(step, paint.layer, paint.layer_name),
               [&](glm::ivec2 at) { return paint.strength * dab.weight(at); });
}

void carry_out(const Hole& hole, Step& step) {
    const Dab dab(step, {hole.centre_m, hole.radius_m}, "hole");
    Band<std::uint8_t> flags = step.draft().flags(dab.samples());
    dab.samples().for_each([&](glm::ivec2 at) {
        std::uint8_t& own = flags(at.x, at.y);
        if (dab.holds(at)) own = flags_of(!hole.closes, (own & filled_flag) != 0);
    });
    step.put_flags(flags, dab.samples());
}

}  // namespace talus
