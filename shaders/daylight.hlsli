// Sun, sky and haze. Radiance is scaled so that white ground under a high sun is about 1.
#ifndef TALUS_DAYLIGHT
#define TALUS_DAYLIGHT

#include "shared/constants.hlsli"

// The air takes more blue than red, and more of both from a low sun.
float3 sunlight(float3 to_sun) {
    const float air_mass = 1.0f / (max(to_sun.y, 0.0f) + 0.06f);
    return 2.5f * exp(-air_mass * float3(0.035f, 0.075f, 0.15f)) * smoothstep(-0.03f, 0.02f, to_sun.y);
}

float sky_brightness(float3 to_sun) {
    return 0.02f + 0.98f * smoothstep(-0.2f, 0.35f, to_sun.y);
}

float3 sun_glow(float3 to_sun, float3 direction) {
    const float towards = saturate(0.5f + 0.5f * dot(to_sun, direction));
    return sunlight(to_sun) * (0.1f * pow(towards, 6.0f) + 0.16f * pow(towards, 90.0f));
}

float3 horizon_color(float3 to_sun, float3 direction) {
    return float3(0.5f, 0.62f, 0.8f) * sky_brightness(to_sun) + sun_glow(to_sun, direction);
}

float3 sky_color(float3 to_sun, float3 direction) {
    // Below the horizon is haze, where the ground beyond the map would be.
    const float3 away = direction.y > 0.0f ? float3(0.075f, 0.18f, 0.47f) : float3(0.26f, 0.33f, 0.44f);
    const float3 clear = away * sky_brightness(to_sun) + 0.6f * sun_glow(to_sun, direction);
    const float disc = smoothstep(0.99993f, 0.99996f, dot(to_sun, direction)) * step(0.0f, direction.y);
    return lerp(clear, horizon_color(to_sun, direction), exp(-5.0f * abs(direction.y))) +
           20.0f * disc * sunlight(to_sun);
}

float3 light_ground(float3 to_sun, float3 albedo, float3 normal) {
    const float3 sun = sunlight(to_sun);
    const float3 from_sky =
        float3(0.2f, 0.28f, 0.44f) * sky_brightness(to_sun) * (0.35f + 0.65f * normal.y * normal.y);
    const float3 from_ground = sun * saturate(to_sun.y) * float3(0.22f, 0.18f, 0.13f) * (1.0f - normal.y);
    return albedo * (sun * saturate(dot(normal, to_sun)) + from_sky + from_ground);
}

// The haze thins exponentially with height, which can be integrated along a ray in closed form.
float3 add_haze(ViewShading view, float3 color, float3 from_eye_m, float distance_m) {
    const float eye = (view.eye_altitude_m - view.lowest_ground_m) / view.haze_height_m;
    const float rise = from_eye_m.y / view.haze_height_m;
    const float span = max(abs(rise), 0.01f);
    const float mean_density = exp(-max(min(eye, eye + rise), 0.0f)) * (1.0f - exp(-span)) / span;
    const float3 passed = exp(-distance_m * view.haze_per_m * mean_density * float3(0.7f, 0.95f, 1.4f));
    return lerp(horizon_color(view.to_sun, from_eye_m / distance_m), color, passed);
}

// Nearly linear in the middle, with a toe for contrast and a shoulder that keeps detail in snow.
float3 tone_map(float3 color) {
    const float3 exposed = 1.25f * color * color / (color + 0.035f);
    return exposed * rsqrt(1.0f + exposed * exposed);
}

#endif
