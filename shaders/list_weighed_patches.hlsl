// Under a budget: lists the patches to draw. It goes by their notes and tests nothing afresh, so no rounding
// can make them more than were counted.
#include "patch_tree.hlsli"

[numthreads(TALUS_SELECTION_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const PatchRun run = run_of(thread);
    const ViewTile tile = view_tiles[run.tile];
    const ParentSplits parents = parent_splits(tile, run.row);
    const uint step = counters[counter_step];
    for (uint left = leaves_of(run, parents); left != 0u; left &= left - 1u) {
        const int2 patch = int2(firstbitlow(left), run.row);
        const uint first = patch_notes[note_index(run.tile, patch)] >> drawn_from_shift;
        if (first == never_drawn) continue;
        const ListedPatch listed = entry_for(run, tile, parents, patch, step);
        if (first > step) {
            InterlockedAdd(counters[counter_hidden], triangles_of(listed));
            continue;
        }
        const PlacedPatch placed = place_patch(frame_of(tile), patch, relaxation_at(step));
        list_for_drawing(listed, placed.box);
        list_rims(listed, patch, placed);
    }
}
