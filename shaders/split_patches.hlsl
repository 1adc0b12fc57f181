// Decides, for every patch of every tile in the view, whether it splits.
#include "patch_runs.hlsli"
#include "shared/work_lists.hlsli"

RWStructuredBuffer<uint> counters;

uint columns_off_map(TileFrame tile, int row) {
    if (!on_map(geometry, tile, int2(0, row))) return 0xffffffffu;
    int last = 0;
    [unroll]
    for (int step = tile_patches / 2; step > 0; step /= 2)
        last += on_map(geometry, tile, int2(last + step, row)) ? step : 0;
    return 0xfffffffeu << last;
}

// Under a budget the geomorph factor must wait until the error is known.
void note_split(uint tile, TileFrame frame, int2 patch, PatchFacts facts) {
    const Urgency urgency = urgency_of(geometry, frame, patch, facts, 1.0f);
    add_note(tile, patch,
             budgeted != 0 ? (step_within(urgency.excess) + 1u) << whole_from_shift : morph_field(urgency));
}

[numthreads(TALUS_SELECTION_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const PatchRun run = run_of(thread);
    const ViewTile tile = view_tiles[run.tile];
    const TileFrame frame = frame_of(tile);

    // Nothing is stitched to a patch that split, which is also right for one that is off the map.
    uint splits = run.columns & columns_off_map(frame, run.row);
    // The CPU has already found the other quadrants fine enough, unless there is no finer level.
    const uint quadrants =
        tile.level == min_level ? 3u : tile.quadrants >> (run.row < tile_patches / 2 ? 4 : 6);
    const uint undecided =
        ((quadrants & 1u) != 0u ? 0xffffu : 0u) | ((quadrants & 2u) != 0u ? 0xffff0000u : 0u);
    for (uint left = run.columns & undecided & ~splits; left != 0u; left &= left - 1u) {
        const int2 patch = int2(firstbitlow(left), run.row);
        const PatchRecord record = record_of(frame, patch);
        const SplitDecision decision = evaluate_split(geometry, frame, patch, record, tile.slot);
        if (!decision.splits) continue;
        if (tile.level > min_level) {
            splits |= 1u << patch.x;
            if (morphs != 0 || budgeted != 0) note_split(run.tile, frame, patch, decision.facts);
        } else if (in_frustum(geometry, patch_box(geometry, frame, patch, record, tile.slot))) {
            counters[counter_starved] = 1u;
        }
    }
    if (splits != 0u) InterlockedOr(split_rows[run.tile * tile_patches + run.row], splits);
}
