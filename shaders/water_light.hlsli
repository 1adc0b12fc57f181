// What water does to the light that passes through it.
#ifndef TALUS_WATER_LIGHT
#define TALUS_WATER_LIGHT

#include "resources.hlsli"

// Blue fades least.
static const float3 relative_fading = float3(4.0f, 1.0f, 0.85f);

// Down to a depth, and up again on the steep way that refraction gives any ray.
float3 passed_through(float depth_m) {
    return exp(-2.2f * max(depth_m, 0.0f) * water.fading_per_m * relative_fading);
}

float3 daylight_on_water(float sun) {
    return light.sky_above + light.sun * (sun * saturate(shading.to_sun.y));
}

bool is_under_water(float3 from_eye_m) {
    return all(from_eye_m.xz > water.bed.region_m.xy) && all(from_eye_m.xz < water.bed.region_m.zw);
}

// The surface is blended over this with one alpha, which can only dim it. So the hue is changed here.
float3 seen_through_water(float3 color, float3 from_eye_m, float distance_m) {
    if (has_water == 0) return color;
    const float depth_m = water.level_m - from_eye_m.y;
    if (water.is_submerged != 0) {
        const float wet_m = distance_m * saturate(max(water.level_m, 0.01f) / max(from_eye_m.y, 1e-6f));
        const float3 murk =
            2.0f * water.color * daylight_on_water(1.0f) * passed_through(0.2f * water.level_m);
        return lerp(murk, color * passed_through(0.45f * depth_m), passed_through(0.45f * wet_m));
    }
    if (!is_under_water(from_eye_m)) return color;
    const float wetness = saturate(1.0f + depth_m / (0.05f + 0.15f * water.reach_m));
    return color * (1.0f - 0.35f * wetness) *
           exp(-2.2f * max(depth_m, 0.0f) * water.fading_per_m * (relative_fading - relative_fading.z));
}

#endif
