// The colour of the ground and of the sky, for the compute pass and the pixel shaders alike.
#ifndef TALUS_SHADING
#define TALUS_SHADING

#include "daylight.hlsli"
#include "ground_color.hlsli"
#include "normals.hlsli"

[[vk::constant_id(0)]]
const int shown = 0;

float3 linear_from_srgb(float3 encoded) {
    return lerp(encoded / 12.92f, pow((encoded + 0.055f) / 1.055f, 2.4f), step(0.04045f, encoded));
}

bool looks(uint option) {
    return (shading.look & option) != 0u;
}

float4 shade_ground(float3 from_eye_m) {
    const float distance_m = length(from_eye_m);
    if (shown == show_plain) {
        const float grey = 0.1f + 0.7f * saturate(dot(plain_normal(from_eye_m, distance_m), shading.to_sun));
        return float4(grey, grey, grey, 1.0f);
    }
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
