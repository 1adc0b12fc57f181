// Lays the depth out as a copy into the host's depth buffer takes it, since no compute shader can write one.
#include "drawn_depths.hlsli"

struct DepthRows {
    int words_per_row;
    uint has_24_bits;
};

TALUS_PUSHED(DepthRows rows);

RWStructuredBuffer<uint> packed_depth;

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    const float depth = host_depth(nearest_of(depths_at(pixel)));
    packed_depth[pixel.y * rows.words_per_row + pixel.x] =
        rows.has_24_bits != 0u ? uint(round(depth * 16777215.0f)) : asuint(depth);
}
