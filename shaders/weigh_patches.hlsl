// Under a budget: a patch is drawn from the step at which it is whole and unhidden until that at which its
// parent is whole. Noting both ends of every such span gives the exact triangles at every step, in one pass.
#include "horizon_table.hlsli"
#include "patch_tree.hlsli"

// Beyond this error for each metre of distance, the mesh could cross the near plane where the ground does
// not.
static const float most_error_to_cull = 1.0f / 16.0f;

// The horizon is that of the finest mesh. A coarser one may lie below it, by its error.
uint seen_from_step(Box box) {
    if (horizon.culls == 0u) return 0u;
    box = with_margin(horizon, box);
    const uint lowest = hiding_horizon(box);
    if (lowest == 0u) return 0u;
    const float slope = slope_of(lowest);
    const float clearance = (slope - needed_to_hide(horizon, box).slope) * rsqrt(1.0f + slope * slope);
    return max(step_within(min(clearance, most_error_to_cull) * geometry.split_distance_per_m), 1u);
}

[numthreads(TALUS_SELECTION_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const PatchRun run = run_of(thread);
    const ViewTile tile = view_tiles[run.tile];
    const TileFrame frame = frame_of(tile);
    for (uint left = run.columns & parent_splits(tile, run.row).own; left != 0u; left &= left - 1u) {
        const int2 patch = int2(firstbitlow(left), run.row);
        if (!on_map(geometry, frame, patch)) continue;
        uint end = never_drawn;
        if (tile.parent != no_tile) end = whole_from(tile.parent, parent_of(tile, patch));
        const uint whole = whole_from(run.tile, patch);
        const PlacedPatch placed = place_patch(frame, patch, relaxation_at(end - 1u));
        uint first = never_drawn;
        if (whole < end && in_frustum(geometry, placed.box)) first = max(whole, seen_from_step(placed.box));
        add_note(run.tile, patch, first << drawn_from_shift);
        if (first >= end) continue;
        const uint copies = 1u + countbits(placed.rims);
        change_triangles(first, copies * uint(patch_triangles));
        change_triangles(clamp(halved_from(note_on(tile, patch)), first, end),
                         copies * uint(halved_triangles - patch_triangles));
        change_triangles(end, copies * uint(-halved_triangles));
    }
}
