// Lists the patches to draw: those whose parent split, that did not split themselves, and that are in view.
#include "horizon_table.hlsli"
#include "patch_runs.hlsli"

// A tile that is not in the view is off the map or off the screen, and so is the edge that asks about it.
uint split_row(int tile, int row) {
    return tile < 0 ? 0xffffffffu : split_rows[tile * tile_patches + (row & (tile_patches - 1))];
}

// Each of the low 16 bits twice: from parents' columns to their children's.
uint doubled(uint bits) {
    bits &= 0xffffu;
    bits = (bits | bits << 8) & 0x00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return ((bits | bits << 1) & 0x55555555u) * 3u;
}

// For each patch of a row: whether its parent split, and the parents of its four edge neighbours.
struct ParentSplits {
    uint own;
    uint4 beside;
};

ParentSplits parent_splits(ViewTile tile, int row) {
    const int parent = int(tile.parent);
    const int4 beside = parent < 0 ? int4(-1, -1, -1, -1) : view_tiles[parent].neighbours;
    const uint shift = (tile.quadrants & 1u) * uint(tile_patches / 2);
    const int3 rows = (row + int((tile.quadrants >> 1) & 1u) * tile_patches + int3(-1, 0, 1)) >> 1;
    const uint word = split_row(parent, rows.y);
    const uint outer_word = split_row(shift == 0u ? beside.x : beside.z, rows.y);

    ParentSplits splits;
    splits.own = doubled(word >> shift);
    splits.beside.x = splits.own << 1 | (shift == 0u ? outer_word >> 31 : (word >> 15) & 1u);
    splits.beside.y = doubled(split_row(rows.x < 0 ? beside.y : parent, rows.x) >> shift);
    splits.beside.z = splits.own >> 1 | (shift == 0u ? word >> 16 : outer_word) << 31;
    splits.beside.w = doubled(split_row(rows.z >= tile_patches ? beside.w : parent, rows.z) >> shift);
    return splits;
}

bool list_as_candidate(ListedPatch listed, Box box) {
    if (horizon.culls == 0u) return false;
    if (box_distance(geometry, box) <= horizon.near_reach_m) counters[counter_near_ground] = 1u;
    const uint index = claim_entry(candidate_list, candidate_capacity);
    if (index >= candidate_capacity) return false;
    const Candidate candidate = { box.low, listed.bits, box.high, 0u };
    candidates[index] = candidate;
    return true;
}

void list_if_in_view(uint tile, TileFrame frame, int2 patch, uint stitched) {
    Box box = patch_box(geometry, frame, patch, record_of(frame, patch), frame.slot);
    const uint rims = rims_touched(geometry, frame, patch, patch + 1);
    const float rim_depth_m = rims != 0u ? box_distance(geometry, box) * geometry.rim_depth_per_m : 0.0f;
    box.low.y -= rim_depth_m;
    if (!in_frustum(geometry, box)) return;

    const ListedPatch listed = list_patch(tile, patch, stitched, 0u, 0.0f);
    if (!list_as_candidate(listed, box)) list_for_drawing(listed, box);
    for (uint left = rims; left != 0u; left &= left - 1u)
        list_for_drawing(list_patch(tile, patch, 0u, 1u << firstbitlow(left), rim_depth_m), box);
}

[numthreads(selection_group_size, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const PatchRun run = run_of(thread);
    const ViewTile tile = view_tiles[run.tile];
    const ParentSplits parents = parent_splits(tile, run.row);
    for (uint left = run.columns & parents.own & ~split_row(int(run.tile), run.row); left != 0u;
         left &= left - 1u) {
        const int column = int(firstbitlow(left));
        const uint4 sides =
            ((~parents.beside >> column) & 1u) * uint4(side_west, side_north, side_east, side_south);
        list_if_in_view(run.tile, frame_of(tile), int2(column, run.row),
                        sides.x | sides.y | sides.z | sides.w);
    }
}
