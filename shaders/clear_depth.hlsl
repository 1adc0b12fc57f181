// On cards with little graphics hardware this is much faster than a clear command.
#include "rasteriser.hlsli"

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    [unroll]
    for (int row = 0; row < 8; ++row) {
        const int2 pixel = int2(thread.x, thread.y * 8 + row);
        if (all(pixel < shading.size_px)) depth_bits[pixel] = 0u;
    }
}
