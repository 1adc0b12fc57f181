// Under a budget: takes back the splits that the relaxed error does not need, and finds the others' geomorph
// factors.
#include "patch_runs.hlsli"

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
            const PatchFacts facts =
                evaluate_split(geometry, frame, patch, record_of(frame, patch), frame.slot).facts;
            add_note(run.tile, patch,
                     morph_field(urgency_of(geometry, frame, patch, facts, relaxation_at(step))));
        }
    }
    if (whole != 0u) InterlockedAnd(split_rows[row], ~whole);
}
