// Passes on, for drawing, the patches that rise above the horizon in front of them.
#include "horizon_table.hlsli"

[numthreads(1, TALUS_BATCH_SIZE, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    if (thread.y >= candidate_count()) return;
    const Candidate candidate = candidates[thread.y];
    const ListedPatch listed = { candidate.bits, candidate.morph_factors, 0.0f };
    if (hiding_horizon(with_margin(horizon, box_of(candidate))) != 0u) {
        InterlockedAdd(counters[counter_hidden], triangles_of(listed));
    } else {
        list_for_drawing(listed, box_of(candidate));
    }
}
