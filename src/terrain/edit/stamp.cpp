#include "terrain/edit/sculpting.hpp"

namespace talus {
namespace {

/// NaN beside a NaN. `fraction` runs from 0 to 1 across the stamp.
double stamp_height_m(const Stamp& stamp, glm::dvec2 fraction) {
    const glm::dvec2 place = fraction * glm::dvec2(stamp.size - 1);
    const glm::ivec2 cell = glm::min(glm::ivec2(place), stamp.size - 2);
    double height_m = 0;
    GridRect{cell, cell + 2}.for_each([&](glm::ivec2 corner) {
        const glm::dvec2 weight = 1.0 - glm::abs(place - glm::dvec2(corner));
        // So that a sample which meets one of the stamp's takes no NaN from the next.
        if (weight.x * weight.y > 1e-9)
            height_m += weight.x * weight.y *
                        stamp.heights_m[static_cast<std::size_t>(corner.y) * stamp.size.x + corner.x];
    });
    return height_m;
}

double stamp_rise_m(StampMode mode, double stamp_m, double ground_m) {
    if (mode == StampMode::add) return stamp_m;
    if (mode == StampMode::highest) return std::max(stamp_m - ground_m, 0.0);
    return mode == StampMode::lowest ? std::min(stamp_m - ground_m, 0.0) : stamp_m - ground_m;
}

}  // namespace

void carry_out(const Stamp& stamp, Step& step) {
    // Samples on its very edge are under it, however the numbers round.
    constexpr double slack = 1 + 1e-9;
    const WorldInfo& world = step.draft().world().info();
    const glm::dvec2 centre_m = from_corner_m(world, stamp.centre_m);
    const glm::dvec2 along = stamp.along / glm::length(stamp.along);
    const glm::dvec2 across(-along.y, along.x);
    const glm::dvec2 half_m = stamp.extent_m / 2.0;
    const glm::dvec2 reach_m = (glm::abs(along) * half_m.x + glm::abs(across) * half_m.y) * slack;
    reshape(step, samples_in(world, centre_m - reach_m, centre_m + reach_m, "stamp"),
            [&](glm::ivec2 at, double ground_m) {
                const glm::dvec2 offset_m = glm::dvec2(at) * world.shape.spacing_m - centre_m;
                const glm::dvec2 outwards =
                    glm::dvec2(glm::dot(offset_m, along), glm::dot(offset_m, across)) / half_m;
                if (std::max(std::abs(outwards.x), std::abs(outwards.y)) > slack) return 0.0;
                const double stamp_m = stamp_height_m(stamp, glm::clamp(0.5 + outwards / 2.0, 0.0, 1.0));
                if (std::isnan(stamp_m)) return 0.0;
                const auto fade = [&](double out) {
                    return stamp.softness > 0 ? eased((1 - std::abs(out)) / stamp.softness) : 1;
                };
                return stamp_rise_m(stamp.mode, stamp_m, ground_m) * fade(outwards.x) * fade(outwards.y);
            });
}

}  // namespace talus
