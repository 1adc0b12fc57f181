// Depth is enough to shade a heightfield: it gives the position, and the position gives everything else.
#include "color_output.hlsli"
#include "deferred.hlsli"

// With the colour, these are all the storage images that every device has.
TALUS_IMAGE_FORMAT(format_r32f)
RWTexture2D<float> depth_output;
TALUS_IMAGE_FORMAT(format_rgba16f)
RWTexture2D<float4> albedo_target;
TALUS_IMAGE_FORMAT(format_rgba16f)
RWTexture2D<float4> normal_target;

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    const DrawnDepths depths = depths_at(pixel);
    if (rasteriser.fills_depth != 0u) depth_output[pixel] = host_depth(nearest_of(depths));
    Ground ground;
    write_color(pixel, shade_pixel(pixel, depths, ground));
    if (describes != 0) {
        albedo_target[pixel] = float4(ground.albedo, ground.roughness);
        normal_target[pixel] = float4(ground.normal, float(ground.layer));
    }
}
