// The resources of occlusion culling, which shared/horizon.hlsli explains.
#ifndef TALUS_HORIZON_TABLE
#define TALUS_HORIZON_TABLE

#include "work_lists.hlsli"

RWStructuredBuffer<Candidate> candidates;
RWStructuredBuffer<uint> horizon_slopes;  // Ring by ring.

// Integers in the order of the floats, for atomics. 0 is below them all.
uint ordered(float slope) {
    return asuint(slope) ^ (uint(asint(slope) >> 31) | 0x80000000u);
}

float slope_of(uint order) {
    return asfloat(order ^ (uint(asint(~order) >> 31) | 0x80000000u));
}

// The lowest horizon in front of a box, in order, if that hides the box. Otherwise 0.
uint hiding_horizon(Box box) {
    const int2 sectors = sectors_of(horizon, box);
    const Sight needed = needed_to_hide(horizon, box);
    bool hidden = sectors.x < sectors.y && needed.ring >= 0 && counters[counter_near_ground] == 0u;
    uint lowest = 0xffffffffu;
    for (int sector = sectors.x; hidden && sector < sectors.y; sector += 8) {
        // Several reads at once, so that a wide patch does not wait for each in turn.
        [unroll]
        for (int next = 0; next < 8; ++next)
            lowest = min(lowest,
                         horizon_slopes[needed.ring * horizon_sectors + min(sector + next, sectors.y - 1)]);
        hidden = lowest > ordered(needed.slope);
    }
    return hidden ? lowest : 0u;
}

uint candidate_count() {
    return min(counters[candidate_list + list_length], candidate_capacity);
}

Box box_of(Candidate candidate) {
    Box box;
    box.low = candidate.low;
    box.high = candidate.high;
    return box;
}

#endif
