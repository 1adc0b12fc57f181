#pragma once

// What the factor rules of terrain and of models have in common.

#include "shared/factor_rules.hlsli"
#include "talus/detail.hpp"

namespace talus {

/// Fails if there is a value, and it is outside the range or no number.
void check_setting(const char* what, std::optional<double> value, double low, double high);
/// Fails unless each is in range, and they go together.
void check_factors(const FactorSettings& factors);

/// Even spacing would give every edge two segments, so it gives way when tessellation is turned off.
FactorSpacing spacing_in_effect(const FactorSettings& settings);

/// The distances that the settings give, or else those that let detail fade out across `side_m`.
FactorReach reach_across(const FactorSettings& settings, double side_m);

/// All but the modifiers and the grid of patches, which only terrain has.
shader::ViewFactors factors_of(shader::uint rule, const FactorSettings& settings, const FactorReach& reach,
                               double focal_px);

}  // namespace talus
