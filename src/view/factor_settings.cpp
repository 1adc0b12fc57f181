#include "view/factor_settings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/failure.hpp"

namespace talus {

static_assert(static_cast<shader::uint>(FactorSpacing::fractional_odd) == shader::spacing_odd &&
              static_cast<shader::uint>(FactorSpacing::fractional_even) == shader::spacing_even);

void check_setting(const char* what, std::optional<double> value, double low, double high) {
    if (value && std::clamp(*value, low, high) != *value)
        fail("{} of {} is out of range; give one from {} to {}", what, *value, low, high);
}

FactorSpacing spacing_in_effect(const FactorSettings& settings) {
    return settings.greatest == 1 ? FactorSpacing::integer : settings.spacing;
}

FactorReach reach_across(const FactorSettings& settings, double side_m) {
    const double near_m =
        settings.near_m.value_or(std::min(side_m / 32, settings.far_m.value_or(side_m) / 2));
    return {.near_m = near_m,
            .far_m = settings.far_m.value_or(std::max(side_m, 2 * near_m)),
            // Down to 1 at about a map's diagonal, whatever the greatest factor.
            .falloff_per_m = settings.falloff_per_m.value_or(std::log(settings.greatest) / (1.5 * side_m)),
            .cutoff_m = settings.cutoff_m.value_or(4 * side_m)};
}

shader::ViewFactors factors_of(shader::uint rule, const FactorSettings& settings, const FactorReach& reach,
                               double focal_px) {
    const auto near_m = static_cast<float>(reach.near_m);
    return {
        .rule = rule,
        .least = static_cast<float>(settings.least),
        .greatest = static_cast<float>(settings.greatest),
        .fixed = static_cast<float>(settings.fixed),
        .near_m = near_m,
        .far_m = std::max(static_cast<float>(reach.far_m), near_m * 1.0001f),
        .halvings_per_m = static_cast<float>(reach.falloff_per_m * std::numbers::log2e),
        .cutoff_m = static_cast<float>(reach.cutoff_m),
        .segments_per_radian = static_cast<float>(focal_px / settings.edge_px),
        .smoothly = settings.curve == DistanceCurve::smoothstep ? 1U : 0U,
        .inside_is_mean = settings.inside == InsideFactor::mean ? 1U : 0U,
        .inside_scale = static_cast<float>(settings.inside_scale),
        .spacing = static_cast<shader::uint>(spacing_in_effect(settings)),
    };
}

}  // namespace talus
