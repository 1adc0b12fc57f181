// Depth is enough to shade a heightfield: it gives the position, and the position gives everything else.
#include "shading.hlsli"

Texture2D<float> depth_target : register(t11);
[[spv::format_rgba16f]]
RWTexture2D<float4> color_target : register(u4);

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    color_target[pixel] = shade_pixel(float2(pixel) + 0.5f, depth_target.Load(int3(pixel, 0)));
}
