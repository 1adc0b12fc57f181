#pragma once

#include <array>

#include <glm/vec3.hpp>

#include "talus/height_grid.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr int max_layers = 16;
/// The layers of a world that has none of its own.
inline constexpr std::array<const char*, 3> built_in_layer_names{"plants", "rock", "snow"};

/// Where a layer lies by itself. Each limit is the middle of a ragged band, as wide as its blend.
struct LayerRule {
    double min_slope_degrees = 0;
    double max_slope_degrees = 90;
    double slope_blend_degrees = 8;
    double min_altitude_m = -max_height_m;  ///< The map's own heights.
    double max_altitude_m = max_height_m;
    double altitude_blend_m = 60;

    /// A rule that sets none is no rule.
    bool sets_limits() const {
        return min_slope_degrees > 0 || max_slope_degrees < 90 || min_altitude_m > -max_height_m ||
               max_altitude_m < max_height_m;
    }
    bool operator==(const LayerRule&) const = default;
};

struct LayerStyle {
    glm::dvec3 color{1, 1, 1};   ///< Linear, from 0 to 16. It multiplies the albedo map.
    double roughness = 0.9;      ///< From 0 to 1. It multiplies the roughness map.
    double size_m = 4;           ///< Of one repeat of the maps. From 0.01 to 100,000.
    double normal_strength = 1;  ///< From 0 to 16.
    /// The surface moves up by (h - 0.5) times this, for a height h from 0 to 1, times the layer's weight.
    /// From -100 to 100.
    double displacement_m = 0;
    /// Shifts and mottles the maps from place to place, so that they are not seen to repeat. Off for a
    /// regular pattern.
    bool shuffle = true;
    LayerRule rule;

    bool operator==(const LayerStyle&) const = default;
};

[[nodiscard]] Result<> validate(const LayerStyle& style);

}  // namespace talus
