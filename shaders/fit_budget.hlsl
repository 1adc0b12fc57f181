// Finds the first step of lower detail whose triangles fit the budget, or else the last there is.
#include "work_lists.hlsli"

static const uint thread_count = 64u;
static const uint steps_per_thread = budget_steps / thread_count;

groupshared uint change_within[thread_count];
groupshared uint chosen;

[numthreads(thread_count, 1, 1)]
void main(uint thread: SV_GroupIndex) {
    const uint first = thread * steps_per_thread;
    uint changes[steps_per_thread];
    uint change = 0u;
    [unroll]
    for (uint step = 0u; step < steps_per_thread; ++step) {
        changes[step] = counters[counter_count + first + step];
        change += changes[step];
    }
    change_within[thread] = change;
    if (thread == 0u) chosen = budget_steps;
    GroupMemoryBarrierWithGroupSync();

    uint triangles = 0u;
    for (uint before = 0u; before < thread; ++before) triangles += change_within[before];
    uint2 found = uint2(budget_steps, 0u);
    [unroll]
    for (uint again = 0u; again < steps_per_thread; ++again) {
        triangles += changes[again];
        const bool will_do = triangles <= rasteriser.max_triangles || first + again == rasteriser.last_step;
        if (will_do && found.x == budget_steps) found = uint2(first + again, triangles);
    }
    InterlockedMin(chosen, found.x);
    GroupMemoryBarrierWithGroupSync();
    if (found.x != chosen) return;
    counters[counter_step] = found.x;
    counters[counter_triangles] = found.y;
}
