// Carries the horizon outwards, so that each ring holds the highest of all the rings up to it. Those
// from a hole outwards add nothing.
#include "horizon_table.hlsli"

#define TALUS_STRETCHES 16
static const int stretches = TALUS_STRETCHES;
static const int rings_per_stretch = horizon_rings / stretches;

StructuredBuffer<uint> rings_behind_holes;  // By sector.

groupshared uint highest_in[stretches * 16];

[numthreads(16, TALUS_STRETCHES, 1)]
void main(uint3 thread: SV_DispatchThreadID, uint3 local: SV_GroupThreadID) {
    const uint first = local.y * rings_per_stretch * horizon_sectors + thread.x;
    int solid_rings = horizon_rings - int(local.y) * rings_per_stretch;
    if (holed != 0) solid_rings -= int(rings_behind_holes[thread.x]);
    uint so_far[rings_per_stretch];
    uint highest = 0u;
    [unroll]
    for (int ring = 0; ring < rings_per_stretch; ++ring) {
        const uint own = horizon_slopes[first + ring * horizon_sectors];
        highest = max(highest, ring < solid_rings ? own : 0u);
        so_far[ring] = highest;
    }
    highest_in[local.y * 16u + local.x] = highest;
    GroupMemoryBarrierWithGroupSync();

    uint nearer = 0u;
    for (uint stretch = 0u; stretch < local.y; ++stretch)
        nearer = max(nearer, highest_in[stretch * 16u + local.x]);
    [unroll]
    for (int again = 0; again < rings_per_stretch; ++again)
        horizon_slopes[first + again * horizon_sectors] = max(so_far[again], nearer);
}
