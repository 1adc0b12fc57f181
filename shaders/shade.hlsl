// Depth is enough to shade a heightfield: it gives the position, and the position gives everything else.
#include "deferred.hlsli"

TALUS_IMAGE_FORMAT(format_rgba16f)
RWTexture2D<float4> color_target;
TALUS_IMAGE_FORMAT(format_rgba16f)
RWTexture2D<float4> albedo_target;
TALUS_IMAGE_FORMAT(format_rgba16f)
RWTexture2D<float4> normal_target;
TALUS_IMAGE_FORMAT(format_rg32f)
RWTexture2D<float2> motion_target;

// The sky's depth of 0 makes it a point at infinity.
float2 motion_px(float2 centre, float depth) {
    const float4 at = float4(ray_through(centre), depth / geometry.near_m);
    return centre - motion.jitter_px -
           float2(dot(motion.x, at), dot(motion.y, at)) / max(dot(motion.w, at), 1e-6f);
}

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    const DrawnDepths depths = depths_at(pixel);
    Ground ground;
    color_target[pixel] = shade_pixel(pixel, depths, ground);
    if (describes != 0) {
        albedo_target[pixel] = float4(ground.albedo, ground.roughness);
        normal_target[pixel] = float4(ground.normal, float(ground.layer));
    }
    if (tracks_motion != 0) motion_target[pixel] = motion_px(float2(pixel) + 0.5f, nearest_of(depths));
}
