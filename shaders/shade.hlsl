// Depth is enough to shade a heightfield: it gives the position, and the position gives everything else.
#include "daylight.hlsli"
#include "ground_color.hlsli"
#include "normals.hlsli"

Texture2D<float> depth_target : register(t11);
[[spv::format_rgba16f]] RWTexture2D<float4> color_target : register(u4);

float3 linear_from_srgb(float3 encoded) {
    return lerp(encoded / 12.92f, pow((encoded + 0.055f) / 1.055f, 2.4f), step(0.04045f, encoded));
}

bool looks(uint option) {
    return (shading.look & option) != 0u;
}

float4 shade_pixel(float2 pixel, float depth) {
    const float3 ray = shading.ray_at_origin + pixel.x * shading.ray_per_column + pixel.y * shading.ray_per_row;
    float3 color;
    if (depth > 0.0f) {
        const float3 from_eye_m = ray * (geometry.near_m / depth);
        const float distance_m = length(from_eye_m);
        const GroundShape shape = ground_shape(from_eye_m, distance_m);
        if (looks(look_normals)) return float4(linear_from_srgb(shape.normal * 0.5f + 0.5f), 1.0f);

        const float footprint_m = distance_m * shading.metres_per_pixel * shape.stretch;
        const Ground ground = ground_material(shading, from_eye_m, shape.normal, shape.broad_normal, footprint_m);
        color = light_ground(shading.to_sun, ground.albedo, ground.normal);
        if (looks(look_haze)) color = add_haze(shading, color, from_eye_m, distance_m);
    } else {
        if (!looks(look_sky)) return float4(0.0f, 0.0f, 0.0f, 0.0f);
        color = sky_color(shading.to_sun, normalize(ray));
    }
    return float4(looks(look_tone_map) ? tone_map(color) : color, 1.0f);
}

[numthreads(16, 8, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    color_target[pixel] = shade_pixel(float2(pixel) + 0.5f, depth_target.Load(int3(pixel, 0)));
}
