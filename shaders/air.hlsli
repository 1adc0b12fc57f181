// The sky, and the haze and fog between the eye and the ground.
#ifndef TALUS_AIR
#define TALUS_AIR

#include "resources.hlsli"

Texture2D<float4> sky_table;

float3 sky_at(float3 direction, float rise) {
    const float sunwards =
        dot(direction.xz, light.sunwards) * rsqrt(dot(direction.xz, direction.xz) + 1e-12f);
    const float2 share = sqrt(saturate(float2(0.5f - 0.5f * sunwards, rise)));
    return sky_table
        .SampleLevel(linear_clamp, (share * float(sky_table_side - 1) + 0.5f) / float(sky_table_side), 0.0f)
        .rgb;
}

// What a great depth of haze glows with. Looking down, less of the sun's glare is in it.
float3 haze_color(float3 direction) {
    const float3 shaded = 0.8f * light.sky_above;
    return lerp(shaded, sky_at(direction, 0.035f), 0.35f + 0.65f * exp(8.0f * min(direction.y, 0.0f)));
}

float3 sky_color(float3 direction) {
    // Below the horizon is haze, where the ground beyond the map would be.
    const float3 air =
        lerp(sky_at(direction, direction.y), haze_color(direction), saturate(1.0f - direction.y / 0.035f));
    const float disc =
        smoothstep(0.999984f, 0.999991f, dot(shading.to_sun, direction)) * step(0.0f, direction.y);
    return air + 200.0f * disc * light.sun;
}

// The mean, along a ray, of a density that is 1 up to a base and thins exponentially above. Heights are in
// thicknesses above the base.
float mean_density(float from, float to) {
    const float low = min(from, to);
    const float high = max(max(from, to), low + max(0.01f, 1e-5f * abs(low)));
    return (min(high, 0.0f) - min(low, 0.0f) + exp(-max(low, 0.0f)) - exp(-max(high, 0.0f))) / (high - low);
}

float3 add_haze(float3 color, float3 from_eye_m, float distance_m) {
    const float eye = (shading.eye_altitude_m - shading.lowest_ground_m) / shading.haze_height_m;
    const float density = shading.haze_per_m * mean_density(eye, eye + from_eye_m.y / shading.haze_height_m);
    return lerp(haze_color(from_eye_m / distance_m), color,
                exp(-distance_m * density * float3(0.6f, 0.95f, 1.5f)));
}

float3 add_fog(float3 color, float3 from_eye_m, float distance_m) {
    if (light.fog_per_m + light.valley_fog_per_m == 0.0f) return color;
    const float eye = (shading.eye_altitude_m - light.valley_base_m) / light.valley_thickness_m;
    const float density =
        light.fog_per_m +
        light.valley_fog_per_m * mean_density(eye, eye + from_eye_m.y / light.valley_thickness_m);
    // Drops scatter mostly forwards.
    const float towards = saturate(0.5f + 0.5f * dot(from_eye_m, shading.to_sun) / distance_m);
    const float3 lit = light.sky_above +
                       light.sun * (0.06f + 0.22f * saturate(shading.to_sun.y) + 0.2f * pow(towards, 8.0f));
    return lerp(light.fog_color * lit, color, exp(-distance_m * density));
}

#endif
