#pragma once

// What all edits need to turn a shape into samples.

#include "core/failure.hpp"
#include "core/vectorised.hpp"
#include "talus/edits.hpp"
#include "terrain/edit/step.hpp"

namespace talus {

/// From a host's (x, z) to the map's own.
glm::dvec2 from_corner_m(const WorldInfo& world, glm::dvec2 position_m);

/// The samples within a box of the map's own positions. Fails, naming `what`, if they are none or too many.
GridRect samples_in(const WorldInfo& world, glm::dvec2 low_m, glm::dvec2 high_m, const char* what);

/// The bilinear surface, without displacement, at a host's (x, z). Fails off the map.
double ground_m(const Draft& draft, glm::dvec2 position_m, const char* what);

/// From 0 to 1 as `fraction` does, and level at both ends.
inline double eased(double fraction) {
    const double above = fraction < 0 ? 0 : fraction;
    const double t = above > 1 ? 1 : above;
    return t * t * (3 - 2 * t);
}

/// Not `std::hypot`, whose rounding each library chooses.
inline double plan_length(double x, double z) {
    return std::sqrt(x * x + z * z);
}

[[noreturn]] void fail_beyond_heights(const WorldInfo& world);

/// Returns how many samples would not fit. The loop vectorises if all that `rise_m` reads is copied into it.
template <class Rise>
TALUS_VECTORISED int raise_steps(const WorldInfo& world, GridRect samples, const Rise& given,
                                 Band<std::int32_t>& heights) {
    const Rise rise_m = given;
    const double step_m = world.step_m;
    const double steps_per_m = 1 / step_m;
    const double zero_m = world.origin_m.y + world.offset_m;
    const double lowest = std::max<double>(-max_code, (-max_height_m - world.offset_m) * steps_per_m);
    const double highest = std::min<double>(max_code, (max_height_m - world.offset_m) * steps_per_m);
    const int width = samples.size().x;
    int misfits = 0;
    for (int z = samples.first.y; z < samples.end.y; ++z) {
        std::int32_t* row = &heights(samples.first.x, z);
        for (int x = 0; x < width; ++x) {
            const double code =
                row[x] + steps_per_m * rise_m(glm::ivec2(samples.first.x + x, z), zero_m + step_m * row[x]);
            const double above = code < lowest ? lowest : code;
            const double held = above > highest ? highest : above;
            misfits += std::abs(code - held) > 0.25 ? 1 : 0;
            row[x] = static_cast<std::int32_t>(held + std::copysign(0.5, held));
        }
    }
    return misfits;
}

/// Raises each sample by `rise_m(column and row, its height among the host's)`, which must not fail.
template <class Rise>
void reshape(Step& step, GridRect samples, const Rise& rise_m) {
    const WorldInfo& world = step.draft().world().info();
    Band<std::int32_t> heights = step.draft().heights(0, samples);
    if (raise_steps(world, samples, rise_m, heights) > 0) fail_beyond_heights(world);
    step.put_heights(heights, samples);
}

/// The layer of that name, or if that is empty of that number. Fails if the world has none.
int layer_to_paint(const Step& step, int number, const std::string& name);

/// Lays a layer over a fraction of each sample, from 0 to 1.
void paint_over(Step& step, GridRect samples, int layer,
                const std::function<double(glm::ivec2)>& fraction_at);

// An edit must be valid. Each fails if it does not fit the world.
void carry_out(const Crater& crater, Step& step);
void carry_out(const Raise& raise, Step& step);
void carry_out(const Lower& lower, Step& step);
void carry_out(const Flatten& flatten, Step& step);
void carry_out(const Smooth& smooth, Step& step);
void carry_out(const Stamp& stamp, Step& step);
void carry_out(const Road& road, Step& step);
void carry_out(const Paint& paint, Step& step);
void carry_out(const Hole& hole, Step& step);

}  // namespace talus
