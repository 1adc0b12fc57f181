// Decides, for every patch of every tile in the view, whether it splits.
#include "shared/work_lists.hlsli"
#include "split_decision.hlsli"

RWStructuredBuffer<uint> counters;

uint columns_off_map(TileFrame tile, int row) {
    if (!on_map(geometry, tile, int2(0, row))) return 0xffffffffu;
    int last = 0;
    [unroll]
    for (int step = tile_patches / 2; step > 0; step /= 2)
        last += on_map(geometry, tile, int2(last + step, row)) ? step : 0;
    return 0xfffffffeu << last;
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
        const SplitDecision decision = decide_split(frame, patch, record);
        if (!decision.splits) continue;
        if (tile.level > min_level) {
            splits |= 1u << patch.x;
            quadrant_notes[note_index(run.tile, patch)] =
                describe_quadrants(frame, patch, record, decision.facts, 1.0f);
            if (budgeted != 0)
                add_note(run.tile, patch,
                         step_after(urgency_of(geometry, frame, patch, decision.facts, 1.0f)));
        } else if (in_frustum(geometry, patch_box(geometry, frame, patch, record, tile.slot))) {
            counters[counter_starved] = 1u;
        }
    }
    if (splits != 0u) InterlockedOr(split_rows[run.tile * tile_patches + run.row], splits);
}
