// The light that ground sends to the eye, as a Lambertian body under a GGX dielectric.
#ifndef TALUS_REFLECTION
#define TALUS_REFLECTION

#include "ground.hlsli"

// For light under which white ground that faced it would be 1.
float3 reflected(Ground ground, float3 to_eye, float3 to_light) {
    const float lit = saturate(dot(ground.normal, to_light));
    const float seen = max(dot(ground.normal, to_eye), 0.1f);
    const float3 halfway = normalize(to_eye + to_light + 1e-6f);
    const float width = max(ground.roughness * ground.roughness, 0.03f);
    const float aligned = saturate(dot(ground.normal, halfway));
    const float spread = width / (aligned * aligned * (width * width - 1.0f) + 1.0f);
    const float unmasked = 0.5f / lerp(2.0f * lit * seen, lit + seen, width);
    // Ground that is rough all through has no glancing sheen.
    const float fresnel = 0.03f + (1.0f - width) * pow(1.0f - saturate(dot(to_eye, halfway)), 5.0f);
    return lit * (ground.albedo + spread * spread * unmasked * fresnel);
}

// A bump cannot catch light that the ground as a whole is turned away from.
float facing_sun(Site site) {
    return saturate(1.0f + 10.0f * dot(site.normal, shading.to_sun));
}

// If not, shadows make no difference.
bool catches_sun(Site site, Ground ground) {
    return facing_sun(site) * dot(ground.normal, shading.to_sun) > 0.0f;
}

// `around` is a texel of the virtual texture of light.
float3 light_ground(Site site, Ground ground, float sun, float4 around) {
    const float3 to_eye = -site.from_eye_m / site.distance_m;
    const float3 normal = ground.normal;
    sun *= facing_sun(site);
    float3 color = light.sun * sun * reflected(ground, to_eye, shading.to_sun);

    const float up = saturate(normal.y);
    const float3 from_sky =
        max(lerp(light.sky_beside, light.sky_above, up) + light.sky_sunwards * dot(normal.xz, light.sunwards),
            0.0f);
    // One bounce, off terrain that is taken to be like this, and half in shadow under a low sun.
    const float3 nearby = lerp(ground.albedo / max(ground.grain, 0.25f), float3(0.2f, 0.17f, 0.13f), 0.5f);
    const float3 sun_around = light.sun * saturate(0.4f + 2.0f * shading.to_sun.y);
    const float3 from_slopes =
        sun_around * saturate(dot(around.yzw * 2.0f - 1.0f, shading.to_sun)) + 0.7f * light.sky_above;
    const float3 from_below =
        (sun_around * saturate(shading.to_sun.y) + light.sky_above) * (0.5f - 0.5f * up);
    color += ground.albedo * ground.openness *
             lerp(nearby * from_slopes, from_sky + nearby * from_below, around.x);

    for (int index = 0; index < light.lamp_count; ++index) {
        const float3 to_lamp_m = lamps[index].from_eye_m - site.from_eye_m;
        const float squared = max(dot(to_lamp_m, to_lamp_m), 0.01f);
        const float reach = squared * lamps[index].per_range_squared;
        const float window = saturate(1.0f - reach * reach);
        if (window > 0.0f)
            color += lamps[index].light * (window * window / squared) *
                     reflected(ground, to_eye, to_lamp_m * rsqrt(squared));
    }
    return color;
}

#endif
