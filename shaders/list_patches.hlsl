// Lists the patches to draw: those whose parent split, that did not split themselves, and that are in view.
// Under a budget they only raise the horizon.
#include "horizon_table.hlsli"
#include "patch_tree.hlsli"

bool list_as_candidate(ListedPatch listed, Box box) {
    if (horizon.culls == 0u) return false;
    if (box_distance(geometry, box) <= horizon.near_reach_m) counters[counter_near_ground] = 1u;
    const uint index = claim_entry(candidate_list, candidate_capacity);
    if (index >= candidate_capacity) return false;
    const Candidate candidate = { box.low, listed.bits, box.high, listed.morph_factors };
    candidates[index] = candidate;
    return true;
}

[numthreads(TALUS_SELECTION_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const PatchRun run = run_of(thread);
    const ViewTile tile = view_tiles[run.tile];
    const ParentSplits parents = parent_splits(tile, run.row);
    for (uint left = leaves_of(run, parents); left != 0u; left &= left - 1u) {
        const int2 patch = int2(firstbitlow(left), run.row);
        const PlacedPatch placed = place_patch(frame_of(tile), patch, 1.0f);
        if (!in_frustum(geometry, placed.box)) continue;
        const ListedPatch listed = entry_for(run, tile, parents, patch, 0u);
        if (list_as_candidate(listed, placed.box) || budgeted != 0) continue;
        list_for_drawing(listed, placed.box);
        list_rims(listed, patch, placed);
    }
}
