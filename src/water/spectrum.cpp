// Pierson and Moskowitz's spectrum of a sea that the wind has fully raised, with the peak of JONSWAP's where
// the fetch is too short for that.
#include <random>
#include <span>

#include "view/compass.hpp"
#include "water/water_data.hpp"

namespace talus {
namespace {

constexpr double gravity_m_per_s2 = 9.81;
constexpr double phillips_constant = 0.0081;
/// As multiples of the peak's wavenumber.
constexpr double first_swell = 0.55;
constexpr double last_swell = 9;
/// The wavenumber of ripples 3 cm long. Shorter ones die away.
constexpr double last_ripple_per_m = 200;
/// The most that swell squeezes the water at a crest. At 1 it would fold over.
constexpr double greatest_squeeze = 0.8;

double peak_wavenumber(double wind_m_per_s, double fetch_m) {
    const double wind = std::max(wind_m_per_s, 0.01);
    const double radians_per_s =
        std::max(0.877 * gravity_m_per_s2 / wind,
                 22 * std::cbrt(gravity_m_per_s2 * gravity_m_per_s2 / (wind * fetch_m)));
    return radians_per_s * radians_per_s / gravity_m_per_s2;
}

/// Shares the wavenumbers from `first` to `last` among some trains. Each lies at random within its share, so
/// no two are in a whole ratio and the sum never repeats.
void fill_band(std::span<WaveTrain> trains, double first, double last, double peak,
               const WaterSettings& settings, std::mt19937& random) {
    const auto chance = [&] { return static_cast<double>(random()) / 0x1p32; };
    const double log_step = std::log(last / first) / static_cast<double>(trains.size());
    double side = chance();
    for (int index = 0; index < std::ssize(trains); ++index) {
        const double wavenumber = first * std::exp(log_step * (index + chance()));
        // The golden ratio keeps waves of like length apart in direction. Short ones stray further from the
        // wind.
        side = glm::fract(side + 0.618034);
        const double spread_degrees = std::min(55 + 9 * std::log2(wavenumber / peak), 110.0);
        const double off_wind = 2 * side - 1;
        const double energy =
            std::exp(-1.25 * std::pow(peak / wavenumber, 2) - std::pow(wavenumber / last_ripple_per_m, 2));
        trains[index] = {
            .turns_per_m = compass_direction(settings.wind_from_degrees + 180 +
                                             spread_degrees * off_wind * (0.6 + 0.4 * std::abs(off_wind))) *
                           (wavenumber / shader::turn_radians),
            .turns_per_s = std::sqrt(gravity_m_per_s2 * wavenumber) / shader::turn_radians,
            .first_turns = chance(),
            .amplitude_m = std::sqrt(phillips_constant * energy * log_step) / wavenumber};
    }
}

}  // namespace

Spectrum::Spectrum(const WaterSettings& settings, double fetch_m) {
    const double peak = peak_wavenumber(settings.wind_m_per_s, fetch_m);
    const std::span swell = std::span(trains).first(shader::swell_count);
    const std::span ripples = std::span(trains).subspan(shader::swell_count);
    std::mt19937 random(settings.seed);
    fill_band(swell, first_swell * peak, last_swell * peak, peak, settings, random);
    fill_band(ripples, last_swell * peak, std::max(last_ripple_per_m, 2 * last_swell * peak), peak, settings,
              random);

    double steepness = 0;
    double height_variance = 0;
    for (const WaveTrain& train : swell) {
        reach_m += train.amplitude_m;
        steepness += train.steepness();
        height_variance += train.amplitude_m * train.amplitude_m / 2;
        swell_variance += train.steepness() * train.steepness() / 2;
    }
    for (const WaveTrain& train : ripples) ripple_variance += train.steepness() * train.steepness() / 2;
    significant_height_m = 4 * std::sqrt(height_variance);
    calm_depth_m = std::max(2 * reach_m, 1e-6);
    sway_fraction = settings.choppiness * std::min(greatest_squeeze / std::max(steepness, 1e-9), 1.0);
    greatest_slope = steepness / std::sqrt(1 - std::pow(sway_fraction * steepness, 2));
    least_stretch = 1 - sway_fraction * (steepness + shader::bed_slope * reach_m / calm_depth_m);
}

Spectrum::MeshError Spectrum::mesh_error(double cell_m) const {
    double error_m = 0;
    // By Taylor's theorem, a triangle within a cell is off by at most an eighth of the sum of amplitude times
    // phase squared along one of the cell's diagonals. A short wave is off by no more than its height.
    glm::dvec2 along_diagonals_m(0);
    for (const WaveTrain& train : std::span(trains).first(shader::swell_count)) {
        const glm::dvec2 radians = train.turns_per_m * (cell_m * shader::turn_radians);
        const glm::dvec2 diagonals(radians.x + radians.y, radians.x - radians.y);
        if (glm::dot(radians, radians) / 8 > 2)
            error_m += 2 * train.amplitude_m;
        else
            along_diagonals_m += train.amplitude_m * diagonals * diagonals / 8.0;
    }
    error_m += std::max(along_diagonals_m.x, along_diagonals_m.y);
    // Where waves calm, their height changes across a cell as well.
    const double calming_m = shader::bed_slope * cell_m * reach_m / calm_depth_m;
    // A triangle is off sideways too, which on the steepest flank is so much height.
    const double with_sway = std::hypot(1.0, greatest_slope * sway_fraction);
    return {std::min(error_m * with_sway, 2 * reach_m),
            std::min((error_m + calming_m) * with_sway, 2 * reach_m)};
}

}  // namespace talus
