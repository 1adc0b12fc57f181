// Each patch in view raises the horizon in its own ring. Several threads share a patch's sectors.
#include "horizon_table.hlsli"

#define TALUS_PATCH_THREADS 8
static const int patch_threads = TALUS_PATCH_THREADS;
// A patch beside the eye can span every sector, and the pass waits for its slowest thread. So the whole group
// shares a patch that spans more than this. On a CPU that would only repeat work.
static const int wide_sectors = 32;

groupshared uint wide_count;
groupshared float4 wide_lows[batch_size];  // With the first sector, and the highs with the end.
groupshared float4 wide_highs[batch_size];

void raise_sectors(Box box, int first, int end, int stride) {
    for (int sector = first; sector < end; sector += stride) {
        const Sight blocked = blocked_by(horizon, box, sector);
        if (blocked.ring >= 0)
            InterlockedMax(horizon_slopes[blocked.ring * horizon_sectors + sector], ordered(blocked.slope));
    }
}

[numthreads(TALUS_PATCH_THREADS, TALUS_BATCH_SIZE, 1)]
void main(uint3 group: SV_GroupID, uint3 local: SV_GroupThreadID, uint thread: SV_GroupIndex) {
    if (thread == 0u) wide_count = 0u;
    GroupMemoryBarrierWithGroupSync();

    // Wide patches are neighbours in the list, so a group takes its own from all over it.
    const uint count = candidate_count();
    const uint index = local.y * ((count + batch_size - 1u) / batch_size) + group.y;
    if (index < count) {
        const Box box = box_of(candidates[index]);
        const int2 sectors = sectors_of(horizon, box);
        if (run_length > 1 || sectors.y - sectors.x <= wide_sectors) {
            raise_sectors(box, sectors.x + int(local.x), sectors.y, patch_threads);
        } else if (local.x == 0u) {
            uint place;
            InterlockedAdd(wide_count, 1u, place);
            wide_lows[place] = float4(box.low, float(sectors.x));
            wide_highs[place] = float4(box.high, float(sectors.y));
        }
    }
    GroupMemoryBarrierWithGroupSync();

    for (uint wide = 0u; wide < wide_count; ++wide) {
        const Box shared_box = { wide_lows[wide].xyz, wide_highs[wide].xyz };
        raise_sectors(shared_box, int(wide_lows[wide].w) + int(thread), int(wide_highs[wide].w),
                      patch_threads * int(batch_size));
    }
}
