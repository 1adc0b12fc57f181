// A pixel's colour, from the depths and the models' surface that were drawn for it.
#ifndef TALUS_DEFERRED
#define TALUS_DEFERRED

#include "drawn_depths.hlsli"
#include "model_surface.hlsli"
#ifdef TALUS_WATER
#include "water_shading.hlsli"
#else
#include "shading.hlsli"
#endif

Texture2D<uint2> model_surface;

float4 shade_pixel(int2 pixel, DrawnDepths depths, out Ground ground) {
    const float3 ray = ray_through(float2(pixel) + 0.5f);
    const float solid = max(depths.ground, depths.models);
    const float3 from_eye_m = ray * (geometry.near_m / max(solid, 1e-12f));
    ground = (Ground)0;
    ground.layer = -1;
    float4 color;
    if (solid == 0.0f) {
        color = shade_sky(ray);
    } else {
        Site site;
        if (has_models != 0 && depths.models > depths.ground) {
            ground = unpack_surface(model_surface.Load(int3(pixel, 0)));
            site = site_aloft(from_eye_m, ground.normal);
        } else {
            site = ground_site(from_eye_m, float3(0.0f, 1.0f, 0.0f), ground);
        }
        color = shade_site(site, ground);
    }
#ifdef TALUS_WATER
    if (depths.water > solid) {
        const float4 surface = shade_water(ray * (geometry.near_m / depths.water), from_eye_m, ground);
        color = surface + color * (1.0f - surface.a);
    }
#endif
    return color;
}

#endif
