// The resources of occlusion culling, which shared/horizon.hlsli explains.
#ifndef TALUS_HORIZON_TABLE
#define TALUS_HORIZON_TABLE

#include "work_lists.hlsli"

RWStructuredBuffer<Candidate> candidates : register(u13);
RWStructuredBuffer<uint> horizon_slopes : register(u14);  // Ring by ring.

// Integers in the order of the floats, for atomics. 0 is below them all.
uint ordered(float slope) {
    return asuint(slope) ^ (uint(asint(slope) >> 31) | 0x80000000u);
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
