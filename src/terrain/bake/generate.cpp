// Every height is a function of its position alone, so any part of a terrain can be made without the rest.
#include "talus/generate.hpp"

#include <algorithm>
#include <cmath>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/vectorised.hpp"
#include "terrain/bake/noise.hpp"

namespace talus {
namespace {

constexpr double valley_floor_m = 2100;
constexpr double range_wavelength_m = 2300;
constexpr double range_height_m = 780;
constexpr double widest_gully_m = 500;

using noise::Field;
using noise::Lattice;
using noise::Stretch;
using noise::stretch_length;

Field gradient_noise(const Lattice& lattice) {
    return lattice.blend([](int /*i*/, double x, double z, double random_x, double random_z) {
        return noise::Sample{x * random_x + z * random_z, random_x, random_z};
    });
}

/// Crests and troughs that run along the fall line, from -0.5 to 0.5.
Field gully_noise(const Lattice& lattice, const noise::Values& contour_x, const noise::Values& contour_z) {
    return lattice.blend([&](int i, double x, double z, double random_x, double random_z) {
        const double across_x = contour_x[i] + 0.25 * random_x;
        const double across_z = contour_z[i] + 0.25 * random_z;
        const double phase = x * across_x + z * across_z + random_x;
        const double saw = 2 * (phase - noise::floor_small(phase)) - 1;
        // A sharp crest, and a trough that is rounded a little.
        const double depth = std::sqrt(saw * saw + 0.03);
        const double crest_softness = std::min(1.0, (1 - std::abs(saw)) * 6);
        const double slope = 2 * saw / depth * crest_softness;
        return noise::Sample{depth - 0.55, across_x * slope, across_z * slope};
    });
}

/// Ridges where a noise crosses zero, with smaller ridges on their higher flanks. In metres.
Field mountain_range(const Stretch& stretch, std::uint64_t seed) {
    Field range;
    Field weight;
    weight.value.fill(1);
    double wavelength_m = range_wavelength_m;
    double amplitude = 0.7;
    for (int octave = 0; octave < 3; ++octave) {
        const Field layer = gradient_noise({stretch, wavelength_m, seed + octave});
        for (int i = 0; i < stretch_length; ++i) {
            const double rounded = std::sqrt(layer.value[i] * layer.value[i] + 0.0006);
            const double ridge = 1 / (1 + 2.2 * rounded + 4 * rounded * rounded);
            const double ridge_rate = -ridge * ridge * (2.2 + 8 * rounded) * layer.value[i] / rounded;
            weight.along_x[i] = ridge_rate * layer.along_x[i] * weight.value[i] + ridge * weight.along_x[i];
            weight.along_z[i] = ridge_rate * layer.along_z[i] * weight.value[i] + ridge * weight.along_z[i];
            weight.value[i] *= ridge;
            range.value[i] += amplitude * weight.value[i];
            range.along_x[i] += amplitude * weight.along_x[i];
            range.along_z[i] += amplitude * weight.along_z[i];
        }
        wavelength_m *= 0.53;
        amplitude *= 0.45;
    }
    // Some parts rise to summits, others sink to passes.
    const Field massif = gradient_noise({stretch, range_wavelength_m * 1.1, seed + 3});
    for (int i = 0; i < stretch_length; ++i) {
        const double scale = 0.9 + 0.9 * massif.value[i];
        const double scale_rate = 0.9 * range.value[i];
        range.along_x[i] = range_height_m * (range.along_x[i] * scale + scale_rate * massif.along_x[i]);
        range.along_z[i] = range_height_m * (range.along_z[i] * scale + scale_rate * massif.along_z[i]);
        range.value[i] = valley_floor_m + range_height_m * (range.value[i] * scale);
    }
    return range;
}

TALUS_VECTORISED noise::Values mountain_heights_m(const Stretch& stretch, std::uint64_t seed) {
    Field ground = mountain_range(stretch, seed);
    // Each layer of gullies follows the slopes that the layers before it left, so they branch.
    double wavelength_m = widest_gully_m;
    for (int octave = 0; octave < 8 && wavelength_m > 2.5 * stretch.spacing_m; ++octave) {
        const double fading = std::pow(0.86, octave);
        noise::Values contour_x;
        noise::Values contour_z;
        noise::Values depth_m;
        for (int i = 0; i < stretch_length; ++i) {
            const double steepness = std::sqrt(ground.along_x[i] * ground.along_x[i] +
                                               ground.along_z[i] * ground.along_z[i] + 0.02);
            contour_x[i] = -ground.along_z[i] / steepness;
            contour_z[i] = ground.along_x[i] / steepness;
            depth_m[i] = wavelength_m * 0.24 * std::min(steepness, 1.0) * fading;
        }
        const Field gullies = gully_noise({stretch, wavelength_m, seed + 4 + octave}, contour_x, contour_z);
        for (int i = 0; i < stretch_length; ++i) {
            ground.value[i] += depth_m[i] * gullies.value[i];
            ground.along_x[i] += depth_m[i] * gullies.along_x[i];
            ground.along_z[i] += depth_m[i] * gullies.along_z[i];
        }
        wavelength_m *= 0.49;
    }
    return ground.value;
}

class Mountains final : public HeightSource {
public:
    Mountains(const GenerateSettings& settings, JobSystem run_job)
        : settings_(settings), jobs_(std::move(run_job)) {}

    SourceInfo info() const override {
        return {{settings_.samples, settings_.samples, glm::dvec2(settings_.spacing_m)}};
    }

    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        const std::size_t width = settings_.samples;
        return guarded([&] {
            parallel_for(jobs_, static_cast<int>(codes.size() / width),
                         [&](int row) { make_row(first_row + row, codes.subspan(row * width, width)); });
        });
    }

private:
    void make_row(int z, std::span<std::int32_t> codes) const {
        const std::uint64_t seed = std::uint64_t{settings_.seed} << 8;  // Room for a seed for each layer.
        for (int x = 0; x < settings_.samples; x += stretch_length) {
            const noise::Values heights_m = mountain_heights_m({{x, z}, settings_.spacing_m}, seed);
            for (int i = 0; i < std::min(stretch_length, settings_.samples - x); ++i)
                codes[x + i] = fine_code(heights_m[i]);
        }
    }

    GenerateSettings settings_;
    Jobs jobs_;
};

}  // namespace

Result<std::unique_ptr<HeightSource>> mountain_source(const GenerateSettings& settings, JobSystem run_job) {
    return guarded([&]() -> std::unique_ptr<HeightSource> {
        auto source = std::make_unique<Mountains>(settings, std::move(run_job));
        value_or_fail(validate(source->info().shape));
        return source;
    });
}

Result<HeightGrid> generate_mountains(const GenerateSettings& settings) {
    Mountains source(settings, {});
    return read_grid(source);
}

}  // namespace talus
