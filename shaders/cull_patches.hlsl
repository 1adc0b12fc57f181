// Passes on, for drawing, the patches that rise above the horizon in front of them.
#include "horizon_table.hlsli"

bool is_hidden(Box box) {
    const int2 sectors = sectors_of(horizon, box);
    const Sight needed = needed_to_hide(horizon, box);
    bool hidden = sectors.x < sectors.y && needed.ring >= 0 && counters[counter_near_ground] == 0u;
    for (int sector = sectors.x; hidden && sector < sectors.y; sector += 8) {
        // Several reads at once, so that a wide patch does not wait for each in turn.
        uint lowest = 0xffffffffu;
        [unroll]
        for (int next = 0; next < 8; ++next)
            lowest = min(lowest,
                         horizon_slopes[needed.ring * horizon_sectors + min(sector + next, sectors.y - 1)]);
        hidden = lowest > ordered(needed.slope);
    }
    return hidden;
}

[numthreads(1, batch_size, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    if (thread.y >= candidate_count()) return;
    const Candidate candidate = candidates[thread.y];
    if (is_hidden(with_margin(horizon, box_of(candidate)))) {
        InterlockedAdd(counters[counter_hidden], 1u);
    } else {
        const ListedPatch listed = { candidate.bits, 0.0f };
        list_for_drawing(listed, box_of(candidate));
    }
}
