// The share of the sun that gets past the models.
#ifndef TALUS_MODEL_SHADOWS
#define TALUS_MODEL_SHADOWS

#include "resources.hlsli"

Texture2D<float> model_shadow_maps;

float2 cascade_texel(int index, float3 from_eye_m) {
    const float4 at = float4(from_eye_m, 1.0f);
    return (float2(dot(model_cascades[index].x, at), -dot(model_cascades[index].y, at)) * 0.5f + 0.5f) *
           float(model_shadows.side);
}

// Over the nearest 4x4 texels, weighted so that it changes smoothly from one to the next.
float sun_in_model_cascade(int index, float3 from_eye_m, float3 normal) {
    // Off the surface by as much as it may tilt under the filter, or stray from what was drawn for the
    // shadow.
    const float texel_m = model_cascades[index].texel_m;
    const float tilt = length(cross(normal, shading.to_sun));
    from_eye_m += normal * (texel_m * (0.5f + 2.0f * tilt)) + shading.to_sun * texel_m;
    const float depth = max(dot(model_shadows.z, float4(from_eye_m, 1.0f)), 0.0f);
    const float2 texel =
        cascade_texel(index, from_eye_m) + float2(index % 2, index / 2) * float(model_shadows.side) - 0.5f;
    const float2 rest = frac(texel);
    float sun = 0.0f;
    const float4 along_x = float4(1.0f - rest.x, 1.0f, 1.0f, rest.x);
    const float4 along_y = float4(1.0f - rest.y, 1.0f, 1.0f, rest.y);
    // Read singly, since a device need not filter or gather depths with a linear sampler.
    [unroll]
    for (int tap = 0; tap < 16; ++tap)
        sun += along_x[tap % 4] * along_y[tap / 4] *
               step(model_shadow_maps.Load(int3(int2(texel) + int2(tap % 4, tap / 4) - 1, 0)), depth);
    return sun / 9.0f;
}

float sun_past_models(float3 from_eye_m, float3 normal) {
    if (has_models == 0) return 1.0f;
    const float half_side = 0.5f * float(model_shadows.side);
    int holder = -1;
    [unroll]
    for (int index = model_cascade_count - 1; index >= 0; --index) {
        const float2 off_centre = abs(cascade_texel(index, from_eye_m) - half_side);
        if (index < model_shadows.count && all(off_centre < half_side - model_cascade_border)) holder = index;
    }
    if (holder < 0) return 1.0f;
    return sun_in_model_cascade(holder, from_eye_m, normal);
}

#endif
