// Gerstner waves. Water that rests at a place circles around it, so crests are sharp and troughs are wide.
#ifndef TALUS_SHARED_WAVES
#define TALUS_SHARED_WAVES

#include "shared/language.hlsli"

TALUS_SHARED_BEGIN

// From the longest down. The swell is the surface, and the ripples on it only bend the light.
TALUS_CONSTANT int swell_count = 32;
TALUS_CONSTANT int wave_count = 96;
TALUS_CONSTANT float turn_radians = 6.2831853f;

// Waves feel a bed that is never steeper than this, so they calm gradually even under a cliff.
TALUS_CONSTANT float bed_slope = 0.1f;

// Places count from the eye, or from the point that is asked about. Its phase is worked out in doubles.
struct Wave {
    float2 turns_per_m;
    float phase_turns;
    float amplitude_m;

    float2 sway_m;
    float wavelength_m;
    float steepness;  // Its greatest slope.
};

// In rows of 16 bytes, so that every packing rule agrees.
struct WaterBed {
    float2 texel_at_zero;
    float2 texels_per_m;

    float4 region_m;  // West, north, east and south.

    int2 last_texel;
    float calm_depth_m;  // Waves have their full height from here down.
    float unused;
};

// The bed's depths are a grid on the CPU, and the one that is bound on the GPU.
#ifdef __cplusplus
struct BedDepths {
    const float* depths_m = nullptr;
    int width = 0;
};
inline float bed_depth_m(const BedDepths& depths, int2 at) {
    return depths.depths_m[at.y * depths.width + at.x];
}
#else
#define BedDepths int
float bed_depth_m(BedDepths depths, int2 at);
#endif

// The depth that waves feel at a place. It is 0 at a shore and at a lake's edge, and negative beyond them.
// Along either axis it changes by `bed_slope` at most.
inline float felt_depth_m(TALUS_IN(WaterBed) bed, TALUS_IN(BedDepths) depths, float2 rest_m) {
    TALUS_PRECISE float2 texel = bed.texel_at_zero + rest_m * bed.texels_per_m;
    TALUS_PRECISE float2 within = clamp(texel, float2(0.0f, 0.0f), float2(bed.last_texel));
    const int2 first = min(int2(within), bed.last_texel - 1);
    TALUS_PRECISE float2 weight = within - float2(first);
    const float2 west = float2(bed_depth_m(depths, first), bed_depth_m(depths, first + int2(0, 1)));
    const float2 east = float2(bed_depth_m(depths, first + int2(1, 0)), bed_depth_m(depths, first + 1));
    TALUS_PRECISE float2 rows = west + (east - west) * weight.x;
    TALUS_PRECISE float2 beyond_m = abs(texel - within) / bed.texels_per_m;
    TALUS_PRECISE float depth_m =
        rows.x + (rows.y - rows.x) * weight.y + (beyond_m.x + beyond_m.y) * bed_slope;
    TALUS_PRECISE float inside_m = min(min(rest_m.x - bed.region_m.x, bed.region_m.z - rest_m.x),
                                       min(rest_m.y - bed.region_m.y, bed.region_m.w - rest_m.y));
    TALUS_PRECISE float felt_m = min(depth_m, inside_m * bed_slope);
    return felt_m;
}

// The share of their height that waves have at a place.
inline float wave_share(TALUS_IN(WaterBed) bed, TALUS_IN(BedDepths) depths, float2 rest_m) {
    TALUS_PRECISE float share = felt_depth_m(bed, depths, rest_m) / bed.calm_depth_m;
    return clamp(share, 0.0f, 1.0f);
}

// How far water is from its place of rest, and how that changes from one such place to the next.
struct WaveSum {
    float3 offset_m;
    float3 along_x;
    float3 along_z;
    float crest;  // High where many waves peak at once.
};

inline WaveSum still_water() {
    WaveSum sum;
    sum.offset_m = sum.along_x = sum.along_z = float3(0.0f, 0.0f, 0.0f);
    sum.crest = 0.0f;
    return sum;
}

inline WaveSum add_wave(WaveSum sum, TALUS_IN(Wave) wave, float2 rest_m, float share) {
    TALUS_PRECISE float turns =
        wave.turns_per_m.x * rest_m.x + wave.turns_per_m.y * rest_m.y + wave.phase_turns;
    // A GPU's sine is good only near 0.
    TALUS_PRECISE float angle = (turns - floor(turns + 0.5f)) * turn_radians;
    TALUS_PRECISE float rise = cos(angle) * share;
    TALUS_PRECISE float lean = -sin(angle) * share;
    TALUS_PRECISE float3 offset_m =
        sum.offset_m + float3(wave.sway_m.x * lean, wave.amplitude_m * rise, wave.sway_m.y * lean);
    const float3 per_turn =
        float3(-wave.sway_m.x * rise, wave.amplitude_m * lean, -wave.sway_m.y * rise) * turn_radians;
    sum.offset_m = offset_m;
    sum.along_x += per_turn * wave.turns_per_m.x;
    sum.along_z += per_turn * wave.turns_per_m.y;
    sum.crest += wave.steepness * rise;
    return sum;
}

inline float3 wave_normal(TALUS_IN(WaveSum) sum) {
    return normalize(cross(sum.along_z + float3(0.0f, 0.0f, 1.0f), sum.along_x + float3(1.0f, 0.0f, 0.0f)));
}

// A step of Newton's method towards the place of rest of the water that is now at `place_m`.
inline float2 nearer_rest(TALUS_IN(WaveSum) sum, float2 rest_m, float2 place_m) {
    const float2 miss_m = rest_m + float2(sum.offset_m.x, sum.offset_m.z) - place_m;
    const float2 stretch = float2(1.0f + sum.along_x.x, 1.0f + sum.along_z.z);
    const float area = stretch.x * stretch.y - sum.along_x.z * sum.along_z.x;
    return rest_m - float2(stretch.y * miss_m.x - sum.along_z.x * miss_m.y,
                           stretch.x * miss_m.y - sum.along_x.z * miss_m.x) /
                        max(area, 0.1f);
}

TALUS_SHARED_END
#endif
