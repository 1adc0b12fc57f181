// Lists the patches to draw: those whose parent split, that did not split themselves, and that are in view.
#include "horizon_table.hlsli"
#include "shared/split_rule.hlsli"

RWStructuredBuffer<uint> split_rows : register(u1);

bool has_split(uint tile, int2 patch) {
    return ((split_rows[tile * tile_patches + patch.y] >> patch.x) & 1u) != 0u;
}

// Whether the parent of a patch, which may be one step outside the tile, split. If its tile is not in the view
// then it is off the map or off the screen, and so is the edge that asks.
bool parent_split(ViewTile tile, int2 patch) {
    if (tile.parent == no_tile) return true;
    const int2 parent = (patch + int2(tile.quadrants & 1u, (tile.quadrants >> 1) & 1u) * tile_patches) >> 1;
    const int4 beside = view_tiles[tile.parent].neighbours;
    uint holder = tile.parent;
    if (parent.x < 0) holder = uint(beside.x);
    if (parent.y < 0) holder = uint(beside.y);
    if (parent.x >= tile_patches) holder = uint(beside.z);
    if (parent.y >= tile_patches) holder = uint(beside.w);
    if (holder == no_tile) return true;
    return has_split(holder, parent & (tile_patches - 1));
}

bool list_as_candidate(ListedPatch listed, Box box) {
    if (horizon.culls == 0u) return false;
    if (box_distance(geometry, box) <= horizon.near_reach_m) counters[counter_near_ground] = 1u;
    const uint index = claim_entry(candidate_list, candidate_capacity);
    if (index >= candidate_capacity) return false;
    const Candidate candidate = {box.low, listed.bits, box.high, 0u};
    candidates[index] = candidate;
    return true;
}

[numthreads(32, 8, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    const int2 patch = int2(thread.xy);
    if (has_split(thread.z, patch)) return;
    const ViewTile tile = view_tiles[thread.z];
    if (!parent_split(tile, patch)) return;

    const TileFrame frame = frame_of(tile);
    const PatchRecord record = record_pool[tile.slot * tile_patches * tile_patches + record_index(frame, patch)];
    Box box = patch_box(geometry, frame, patch, record, tile.slot);
    const uint rims = rims_touched(geometry, frame, patch, patch + 1);
    const float rim_depth_m = rims != 0u ? box_distance(geometry, box) * geometry.rim_depth_per_m : 0.0f;
    box.low.y -= rim_depth_m;
    if (!in_frustum(geometry, box)) return;

    const uint stitched = (parent_split(tile, patch + int2(-1, 0)) ? 0u : side_west) |
                          (parent_split(tile, patch + int2(0, -1)) ? 0u : side_north) |
                          (parent_split(tile, patch + int2(1, 0)) ? 0u : side_east) |
                          (parent_split(tile, patch + int2(0, 1)) ? 0u : side_south);
    const ListedPatch listed = list_patch(thread.z, patch, stitched, 0u, 0.0f);
    if (!list_as_candidate(listed, box)) list_for_drawing(listed, box);
    for (uint side = side_west; side <= rims; side <<= 1)
        if ((rims & side) != 0u) list_for_drawing(list_patch(thread.z, patch, 0u, side, rim_depth_m), box);
}
