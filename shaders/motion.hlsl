// How far each pixel's point has moved in the picture since the frame before.
#include "drawn_depths.hlsli"

TALUS_IMAGE_FORMAT(format_rg32f)
RWTexture2D<float2> motion_target;

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    const float2 centre = float2(pixel) + 0.5f;
    // The sky's depth of 0 makes it a point at infinity.
    const float4 at = float4(ray_through(centre), nearest_of(depths_at(pixel)) / geometry.near_m);
    motion_target[pixel] = centre - motion.jitter_px -
                           float2(dot(motion.x, at), dot(motion.y, at)) / max(dot(motion.w, at), 1e-6f);
}
