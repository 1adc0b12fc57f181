// Each patch in view raises the horizon in its own ring. Several threads share a patch's sectors.
#include "horizon_table.hlsli"

[numthreads(8, TALUS_BATCH_SIZE, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    if (thread.y >= candidate_count()) return;
    const Box box = box_of(candidates[thread.y]);
    const int2 sectors = sectors_of(horizon, box);
    for (int sector = sectors.x + int(thread.x); sector < sectors.y; sector += 8) {
        const Sight blocked = blocked_by(horizon, box, sector);
        if (blocked.ring >= 0)
            InterlockedMax(horizon_slopes[blocked.ring * horizon_sectors + sector], ordered(blocked.slope));
    }
}
