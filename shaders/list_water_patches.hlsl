// Lists the water's patches: those whose parent splits, that do not, and that are in view. With `budgeted` it
// only counts them, for each step of the budget.
#include "work_lists.hlsli"

uint split_ends(TileFrame tile, int2 first, int levels_up) {
    const int level = tile.level + levels_up;
    const int patches = 1 << levels_up;
    const WaterLevel split = water_splits[level - finest_water_level];
    return water_split_ends(water_distance_m(water, water_box(water, tile, first, patches), level), level,
                            water_needed_m(water, 0, split, tile, first, patches));
}

[numthreads(TALUS_SELECTION_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const TileFrame tile = frame_of(view_tiles[thread.z]);
    const int2 patch = int2(thread.xy);
    const Box box = water_box(water, tile, patch, 1);
    if (!in_frustum(geometry, box) || !holds_water(water, box)) return;
    const uint first_step = split_ends(tile, patch, 0);
    const uint end_step = split_ends(tile, patch & ~1, 1);
    if (first_step >= end_step) return;
    if (budgeted != 0) {
        change_triangles(first_step, uint(patch_triangles));
        change_triangles(end_step, uint(-patch_triangles));
        return;
    }
    const uint step = counters[counter_step];
    if (step < first_step || step >= end_step) return;

    uint stitched = 0u;
    for (int side = 0; side < 4; ++side) {
        const int2 across = int2(1 - side % 2, side % 2) * (side < 2 ? -1 : 1);
        if (step >= split_ends(tile, (patch + across) & ~1, 1)) stitched |= 1u << side;
    }
    const bool is_clipped = water.is_clipped != 0 && may_need_clipping(box);
    add_to_list(list_patch(thread.z, patch, stitched, 0u, 0u, 0.0f), is_clipped);
}
