// The colour of the ground and of the sky, for the compute pass and the pixel shaders alike.
#ifndef TALUS_SHADING
#define TALUS_SHADING

#include "daylight.hlsli"
#include "ground_color.hlsli"
#include "measured_error.hlsli"
#include "shared/legend.hlsli"

float3 linear_from_srgb(float3 encoded) {
    return lerp(encoded / 12.92f, pow((encoded + 0.055f) / 1.055f, 2.4f), step(0.04045f, encoded));
}

bool looks(uint option) {
    return (shading.look & option) != 0u;
}

float sunlight_on(float3 from_eye_m) {
    return saturate(dot(plain_normal(from_eye_m, length(from_eye_m)), shading.to_sun));
}

float4 shade_plainly(float3 from_eye_m) {
    const float grey = 0.1f + 0.7f * sunlight_on(from_eye_m);
    return float4(grey, grey, grey, 1.0f);
}

// A legend's colour, with just enough light and shade to show the ground's shape.
float4 shade_painted(float3 from_eye_m, float3 srgb) {
    return float4(linear_from_srgb(srgb) * (0.45f + 0.55f * sunlight_on(from_eye_m)), 1.0f);
}

float4 shade_ground(float3 from_eye_m) {
    if (shown == show_plain) return shade_plainly(from_eye_m);
    const float distance_m = length(from_eye_m);
    if (shown == show_error)
        return shade_painted(from_eye_m,
                             error_color(measured_error_px(from_eye_m, distance_m) / shading.pixel_error));
    const GroundShape shape = ground_shape(from_eye_m, distance_m);
    if (shown == show_normals) return float4(linear_from_srgb(shape.normal * 0.5f + 0.5f), 1.0f);

    const float footprint_m = distance_m * shading.metres_per_pixel * shape.stretch;
    const Ground ground = ground_material(shading, from_eye_m, shape.normal, shape.broad_normal, footprint_m);
    float3 color = light_ground(shading.to_sun, ground.albedo, ground.normal);
    if (looks(look_haze)) color = add_haze(shading, color, from_eye_m, distance_m);
    return float4(looks(look_tone_map) ? tone_map(color) : color, 1.0f);
}

// Transparent where there is no sky.
float4 shade_sky(float3 ray) {
    if (shown != show_shaded || !looks(look_sky)) return float4(0.0f, 0.0f, 0.0f, 0.0f);
    const float3 color = sky_color(shading.to_sun, normalize(ray));
    return float4(looks(look_tone_map) ? tone_map(color) : color, 1.0f);
}

// For a pixel of the depth target.
float4 shade_pixel(float2 centre, float depth) {
    const float3 ray = ray_through(centre);
    if (depth > 0.0f) return shade_ground(ray * (geometry.near_m / depth));
    return shade_sky(ray);
}

#endif
