// Under a budget: takes back the splits that the relaxed error does not need, and finds the others' geomorph
// factors.
#include "split_decision.hlsli"

RWStructuredBuffer<uint> counters;

[numthreads(TALUS_SELECTION_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const PatchRun run = run_of(thread);
    const TileFrame frame = frame_of(view_tiles[run.tile]);
    const uint row = run.tile * tile_patches + run.row;
    const uint step = counters[counter_step];
    uint whole = 0u;
    for (uint left = run.columns & split_rows[row]; left != 0u; left &= left - 1u) {
        const int2 patch = int2(firstbitlow(left), run.row);
        if (!on_map(geometry, frame, patch)) break;
        if (whole_from(run.tile, patch) <= step) {
            whole |= 1u << patch.x;
        } else if (morphs != 0) {
            const PatchRecord record = record_of(frame, patch);
            const uint2 relaxed = describe_quadrants(
                frame, patch, record, decide_split(frame, patch, record).facts, relaxation_at(step));
            // The steps that were counted stay.
            const uint factors = full_morph * 0x10001u;
            const uint index = note_index(run.tile, patch);
            quadrant_notes[index] = (quadrant_notes[index] & ~factors) | (relaxed & factors);
        }
    }
    if (whole != 0u) InterlockedAnd(split_rows[row], ~whole);
}
