#pragma once

// The light and the air: all of a picture's look that may change from frame to frame.

#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>

#include "talus/layer_style.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr std::size_t max_point_lights = 32;

enum class Show : std::uint8_t {
    shaded,
    normals,  ///< World-space normals of the heights: an sRGB target stores (n + 1) / 2.
    plain,    ///< Grey ground under the sun, with no sky: the least that shading can cost.
    /// The next three draw the triangles again, over `plain`, inside the host's pass.
    wireframe,
    factors,  ///< Segments along a patch of the factor rules; under the other rules, the factor as dense.
    levels,   ///< The level whose samples are as far apart as the vertices.
    error,    ///< How far the point drawn is from the surface, in pixels. It loads the tiles that takes.
    shadow,   ///< The share of the sun that is in sight: an sRGB target stores it, so white is lit.
    ao,       ///< The share of the sky's light that the terrain lets through, stored likewise.
    layers,   ///< A colour for the strongest layer.
    albedo,   ///< The ground's colour with no light, for a host that brings its own.
};

/// It casts no shadow.
struct PointLight {
    glm::dvec3 position_m{0, 0, 0};  ///< Among the host's positions.
    glm::dvec3 color{1, 1, 1};       ///< Linear, from 0 to 1.
    double intensity = 10;           ///< At 1, a metre away it is as bright as a high sun.
    double range_m = 50;             ///< It has faded to nothing here.

    bool operator==(const PointLight&) const = default;
};

/// Densities are the share of light lost in a metre.
struct Fog {
    double density_per_m = 0;  ///< The same at every height.
    /// More fog lies in the valleys. It has this density at `base_m`, and thins by a factor of e with every
    /// `thickness_m` above. The heights are the map's own.
    double valley_density_per_m = 0;
    double base_m = 0;
    double thickness_m = 100;
    glm::dvec3 color{1, 1, 1};  ///< Linear, from 0 to 1. The sun and the sky light it.

    bool operator==(const Fog&) const = default;
};

struct Look {
    double sun_azimuth_degrees = 245;   ///< Clockwise from north.
    double sun_elevation_degrees = 28;  ///< From -90 to 90.
    /// A host with a sky, aerial perspective or tone mapping of its own turns these off.
    bool sky = true;
    bool haze = true;
    bool tone_map = true;
    Show show = Show::shaded;
    bool shadows = true;            ///< Whether the terrain casts them. The host's fall on it either way.
    bool ambient_occlusion = true;  ///< With the light that bounces off the terrain around.
    double haze_scale = 1;          ///< From 0 to 100.
    /// For tone mapping, on top of an exposure that follows the sun's height. From -20 to 20.
    double exposure_stops = 0;
    Fog fog;
    std::vector<PointLight> lights;
    /// For trying things out: these shade the world's first layers instead of their own styles. The shape of
    /// the surface stays as it is. A file does not keep them, nor `show`.
    std::vector<LayerStyle> layer_styles;
    double sky_light = 1;  ///< Multiplies the light that the sky casts, and not the sky itself. From 0 to 16.

    bool operator==(const Look&) const = default;
};

[[nodiscard]] Result<> validate(const Look& look);

}  // namespace talus
