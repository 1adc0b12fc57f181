#pragma once

#include <array>

#include "core/grid.hpp"
#include "shared/waves.hlsli"
#include "talus/water.hpp"
#include "talus/world.hpp"

namespace talus {

/// How deep water of one level is, as its waves feel it: 0 around a shore, negative inland, and never steeper
/// than `shader::bed_slope`.
struct Bed {
    Bed(const World& world, double level_m);

    glm::dvec3 origin_m;  ///< The world's.
    glm::dvec2 extent_m;
    glm::dvec2 spacing_m;
    Grid<float> depths_m;
};

struct WaveTrain {
    glm::dvec2 turns_per_m;
    double turns_per_s = 0;
    double first_turns = 0;
    double amplitude_m = 0;

    double steepness() const { return amplitude_m * glm::length(turns_per_m) * shader::turn_radians; }
};

/// The waves of a wind.
struct Spectrum {
    /// `fetch_m` is how far the wind has blown over the water.
    Spectrum(const WaterSettings& settings, double fetch_m);

    /// Bounds on the height between the swell and triangles over square cells, on either diagonal.
    struct MeshError {
        double deep_m;     ///< Where waves have their full height.
        double shallow_m;  ///< Anywhere.
    };
    MeshError mesh_error(double cell_m) const;

    std::array<WaveTrain, shader::wave_count> trains;
    double sway_fraction = 0;  ///< Of a wave's amplitude.
    double reach_m = 0;        ///< The swell's amplitudes together.
    double calm_depth_m = 0;
    double significant_height_m = 0;
    double swell_variance = 0;  ///< Of the slope.
    double ripple_variance = 0;
    double greatest_slope = 0;
    /// Water that rests a metre apart is never pressed closer than this.
    double least_stretch = 1;
};

struct WaterData {
    WaterData(const WaterSettings& given, std::shared_ptr<const Bed> shared_bed);

    /// These count places from `zero_m`, which is from the map's corner, and so stay exact far from that.
    shader::WaterBed bed_around(glm::dvec2 zero_m) const;
    shader::Wave wave_around(int index, glm::dvec2 zero_m, double time_s) const;

    /// The water that is at a place now.
    struct Column {
        glm::vec2 rest_m;  ///< From that place.
        shader::WaveSum sum;
        float fraction;  ///< Of their height that waves have there.
    };
    Column column_at(glm::dvec2 place_m, double time_s) const;

    WaterSettings settings;
    std::shared_ptr<const Bed> bed;
    Region region;  ///< From the map's corner. An ocean's is beyond any horizon.
    Spectrum spectrum;
};

}  // namespace talus
