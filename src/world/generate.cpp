// Every height is a function of its position alone, so any part of a terrain can be made without the rest.
#include "talus/generate.hpp"

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/failure.hpp"
#include "base/parallel.hpp"

namespace talus {
namespace {

constexpr double valley_floor_m = 2100;
constexpr double range_wavelength_m = 2300;
constexpr double range_height_m = 780;
constexpr double widest_gully_m = 500;

/// A height with its gradient.
struct Field {
    double value = 0;
    glm::dvec2 gradient{0, 0};
};

/// Two numbers from -1 to 1 for a lattice point.
glm::dvec2 random_vector(glm::dvec2 point, std::uint64_t seed) {
    std::uint64_t bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(point.x)) * 0x9e3779b97f4a7c15 +
                         static_cast<std::uint64_t>(static_cast<std::int64_t>(point.y)) * 0xc2b2ae3d27d4eb4f +
                         seed * 0xd6e8feb86659fd93;
    bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 29)) * 0x94d049bb133111eb;
    return glm::dvec2((bits >> 48) & 0xffff, (bits >> 32) & 0xffff) / 32768.0 - 1.0;
}

/// Blends what `at_corner(offset from it, its random vector)` gives for the four lattice points around.
template <class AtCorner>
Field blend_lattice(glm::dvec2 position_m, double wavelength_m, std::uint64_t seed,
                    const AtCorner& at_corner) {
    // Each layer's lattice is shifted, so that no two share their lines.
    const glm::dvec2 place = position_m / wavelength_m + 37.0 * random_vector({0, 0}, ~seed);
    const glm::dvec2 cell = glm::floor(place);
    const glm::dvec2 t = place - cell;
    const glm::dvec2 fade = t * t * (3.0 - 2.0 * t);
    const glm::dvec2 fade_rate = 6.0 * t * (1.0 - t);
    Field sum;
    for (const glm::dvec2 corner : {glm::dvec2(0, 0), glm::dvec2(1, 0), glm::dvec2(0, 1), glm::dvec2(1, 1)}) {
        const Field field = at_corner(t - corner, random_vector(cell + corner, seed));
        const glm::dvec2 sign = 2.0 * corner - 1.0;
        const glm::dvec2 weight = 1.0 - corner + sign * fade;
        sum.value += weight.x * weight.y * field.value;
        sum.gradient += weight.x * weight.y * field.gradient +
                        field.value * sign * fade_rate * glm::dvec2(weight.y, weight.x);
    }
    sum.gradient /= wavelength_m;
    return sum;
}

Field gradient_noise(glm::dvec2 position_m, double wavelength_m, std::uint64_t seed) {
    return blend_lattice(position_m, wavelength_m, seed, [](glm::dvec2 offset, glm::dvec2 random) {
        return Field{glm::dot(offset, random), random};
    });
}

/// Crests and troughs that run along the fall line, from -0.5 to 0.5.
Field gully_noise(glm::dvec2 position_m, double wavelength_m, glm::dvec2 contour, std::uint64_t seed) {
    return blend_lattice(position_m, wavelength_m, seed, [&](glm::dvec2 offset, glm::dvec2 random) {
        const glm::dvec2 across = contour + 0.25 * random;
        const double saw = 2 * glm::fract(glm::dot(offset, across) + random.x) - 1;
        // A sharp crest, and a trough that is rounded a little.
        const double depth = std::sqrt(saw * saw + 0.03);
        const double crest_softness = std::min(1.0, (1 - std::abs(saw)) * 6);
        return Field{depth - 0.55, across * (2 * saw / depth * crest_softness)};
    });
}

/// Ridges where a noise crosses zero, with smaller ridges on their higher flanks. From 0 to about 1.
Field mountain_range(glm::dvec2 position_m, std::uint64_t seed) {
    Field range;
    Field weight{1};
    double wavelength_m = range_wavelength_m;
    double amplitude = 0.7;
    for (int octave = 0; octave < 3; ++octave) {
        const Field noise = gradient_noise(position_m, wavelength_m, seed + octave);
        const double rounded = std::sqrt(noise.value * noise.value + 0.0006);
        const double ridge = 1 / (1 + 2.2 * rounded + 4 * rounded * rounded);
        const glm::dvec2 ridge_gradient =
            -ridge * ridge * (2.2 + 8 * rounded) * noise.value / rounded * noise.gradient;
        weight = {ridge * weight.value, ridge_gradient * weight.value + ridge * weight.gradient};
        range.value += amplitude * weight.value;
        range.gradient += amplitude * weight.gradient;
        wavelength_m *= 0.53;
        amplitude *= 0.45;
    }
    // Some stretches rise to summits, others sink to passes.
    const Field massif = gradient_noise(position_m, range_wavelength_m * 1.1, seed + 3);
    const double scale = 0.9 + 0.9 * massif.value;
    return {range.value * scale, range.gradient * scale + 0.9 * range.value * massif.gradient};
}

double mountain_height_m(glm::dvec2 position_m, double spacing_m, std::uint64_t seed) {
    const Field range = mountain_range(position_m, seed);
    Field ground{valley_floor_m + range_height_m * range.value, range_height_m * range.gradient};
    // Each layer of gullies follows the slopes that the layers before it left, so they branch.
    double wavelength_m = widest_gully_m;
    for (int octave = 0; octave < 8 && wavelength_m > 2.5 * spacing_m; ++octave) {
        const double steepness = std::sqrt(glm::dot(ground.gradient, ground.gradient) + 0.02);
        const glm::dvec2 contour = glm::dvec2(-ground.gradient.y, ground.gradient.x) / steepness;
        const Field gullies = gully_noise(position_m, wavelength_m, contour, seed + 4 + octave);
        const double depth_m = wavelength_m * 0.24 * std::min(steepness, 1.0) * std::pow(0.86, octave);
        ground.value += depth_m * gullies.value;
        ground.gradient += depth_m * gullies.gradient;
        wavelength_m *= 0.49;
    }
    return ground.value;
}

}  // namespace

Result<HeightGrid> generate_mountains(const GenerateSettings& settings) {
    return guarded([&] {
        const GridShape shape{settings.samples, settings.samples, glm::dvec2(settings.spacing_m)};
        value_or_fail(validate(shape));
        HeightGrid grid{shape, 0, fine_step_m, std::vector<std::int32_t>(shape.sample_count())};
        const std::uint64_t seed = std::uint64_t{settings.seed} << 8;  // Room for a seed for each layer.
        parallel_for(shape.height, [&](int z) {
            for (int x = 0; x < shape.width; ++x)
                grid.codes[static_cast<std::size_t>(z) * shape.width + x] = fine_code(
                    mountain_height_m(glm::dvec2(x, z) * settings.spacing_m, settings.spacing_m, seed));
        });
        return grid;
    });
}

}  // namespace talus
