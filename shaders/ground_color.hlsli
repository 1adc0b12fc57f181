// The built-in look of the ground: grass, forest, rock and snow, by slope and altitude. All colours are
// linear.
#ifndef TALUS_GROUND_COLOR
#define TALUS_GROUND_COLOR

#include "shared/constants.hlsli"
#include "variant.hlsli"

float4 lattice_values(int2 cell, int period) {
    const uint4 at = uint4(int4(cell, cell + 1) & (period - 1));
    uint4 bits = at.xzxz * 0x9e3779b1u + at.yyww * 0x85ebca77u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
    return float4(bits >> 8) / 8388608.0f - 1.0f;
}

// A value from -1 to 1, then its gradient per cell.
float3 value_noise(float2 cells, int period) {
    const float4 corners = lattice_values(int2(floor(cells)), period);
    const float2 t = frac(cells);
    const float2 fade = t * t * (3.0f - 2.0f * t);
    const float2 rows = lerp(corners.xz, corners.yw, fade.x);
    const float east = lerp(corners.y - corners.x, corners.w - corners.z, fade.y);
    return float3(lerp(rows.x, rows.y, fade.y), float2(east, rows.y - rows.x) * 6.0f * t * (1.0f - t));
}

// Four octaves, each about four times as wide as the last. One fades out before a pixel is as wide as its
// cells.
float3 pattern(float2 place_m, float cell_m, float footprint_m) {
    float3 sum = float3(0.0f, 0.0f, 0.0f);
    for (int octave = 0; octave < 4; ++octave) {
        const float width_m = cell_m * float(1 << (2 * octave));
        const float weight = saturate(width_m / footprint_m * 0.5f - 0.5f);
        if (weight <= 0.0f) continue;
        // Turning by whole-number matrices hides the lattice and still repeats with the pattern.
        const float turn = (octave & 1) != 0 ? 1.0f : -1.0f;
        const float2 cells = (2.0f * place_m + turn * float2(place_m.y, -place_m.x)) / (2.0f * width_m);
        const float3 octave_noise = value_noise(cells, pattern_period >> (2 * octave + 1));
        sum += weight * float3(octave_noise.x,
                               octave_noise.yz - 0.5f * turn * float2(octave_noise.z, -octave_noise.y));
    }
    return sum * 0.5f;
}

// Bands of sediment, about 30 and 110 m thick. The last argument fades them out with distance.
float strata(float altitude_m, float footprint_m) {
    return value_noise(float2(altitude_m / 110.0f, 0.0f), pattern_period).x *
               saturate(60.0f / footprint_m - 0.5f) +
           value_noise(float2(altitude_m / 29.0f, 7.0f), pattern_period).x *
               saturate(15.0f / footprint_m - 0.5f) * 0.6f;
}

struct Ground {
    float3 albedo;
    float3 normal;
};

Ground ground_material(ViewShading view, float3 from_eye_m, float3 normal, float3 broad_normal,
                       float footprint_m) {
    float3 fine = float3(0.0f, 0.0f, 0.0f);
    if (shading_cost == cost_full)
        fine = pattern(from_eye_m.xz + view.eye_in_pattern_m.xy, fine_pattern_cell_m, footprint_m);
    float broad = 0.0f;
    if (shading_cost != cost_low)
        broad = pattern(from_eye_m.xz + view.eye_in_pattern_m.zw, broad_pattern_cell_m, footprint_m).x;
    const float altitude_m = view.eye_altitude_m + from_eye_m.y;
    const float above_snow_m = altitude_m - view.snow_line_m + 70.0f * broad + 15.0f * fine.x;
    const float alpine = smoothstep(-650.0f, -150.0f, above_snow_m);
    // Far away a normal is an average over cliffs and ledges, and the same ground looks less steep.
    const float steepness =
        length(lerp(normal, broad_normal, 0.2f).xz) * (1.0f + 0.25f * saturate(footprint_m / 60.0f));

    const float3 scrub = float3(0.175f, 0.15f, 0.085f);
    const float3 green =
        lerp(float3(0.04f, 0.065f, 0.028f), float3(0.095f, 0.12f, 0.045f), saturate(0.5f + 0.6f * broad));
    const float arid = view.dryness * (1.0f - smoothstep(1500.0f, 2200.0f, altitude_m + 200.0f * broad));
    const float3 plants = lerp(lerp(green, scrub, arid), float3(0.14f, 0.13f, 0.07f), alpine * 0.8f);

    const float band = strata(altitude_m + 6.0f * broad, footprint_m);
    const float3 sandstone =
        lerp(float3(0.235f, 0.095f, 0.055f), float3(0.33f, 0.215f, 0.13f), saturate(0.5f + 0.6f * band));
    const float3 granite = float3(0.15f, 0.138f, 0.128f) * (1.0f + 0.12f * band + 0.15f * broad);
    const float3 rock = lerp(granite, sandstone, view.dryness);

    const float rock_from = lerp(lerp(0.58f, 0.4f, view.dryness), 0.2f, arid) - 0.2f * alpine;
    const float bare = smoothstep(rock_from, rock_from + 0.16f, steepness + 0.04f * broad + 0.05f * fine.x);
    // Snow lies lower on north faces, and clings to steeper ground the higher it is.
    const float snow_depth = saturate((above_snow_m - 160.0f * broad_normal.z + 150.0f) / 450.0f);
    const float snow =
        smoothstep(0.0f, 0.06f, lerp(-0.1f, 0.8f, sqrt(snow_depth)) - steepness + 0.03f * fine.x);

    Ground ground;
    ground.albedo =
        lerp(lerp(plants, rock, bare) * (1.0f + 0.22f * fine.x), float3(0.8f, 0.82f, 0.86f), snow);
    const float roughness = lerp(lerp(0.1f, 0.22f, bare), 0.04f, snow);
    ground.normal = normalize(normal - float3(fine.y, 0.0f, fine.z) * roughness * normal.y);
    return ground;
}

#endif
