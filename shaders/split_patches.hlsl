// Decides, for every patch of every tile in the view, whether it splits. Each row of a tile becomes one word.
#include "resources.hlsli"
#include "shared/split_rule.hlsli"
#include "shared/work_lists.hlsli"

RWStructuredBuffer<uint> split_rows : register(u1);
RWStructuredBuffer<uint> counters : register(u3);

groupshared uint rows[8];

bool splits(ViewTile tile, int2 patch) {
    const TileFrame frame = frame_of(tile);
    // Nothing is stitched to a patch that split, which is also right for one that is off the map.
    if (!on_map(geometry, frame, patch)) return true;

    const PatchRecord record = record_pool[tile.slot * tile_patches * tile_patches + record_index(frame, patch)];
    if (!patch_too_coarse(geometry, frame, patch, record, tile.slot)) return false;

    const int2 quadrant = patch / (tile_patches / 2);
    if ((tile.quadrants & (16u << (quadrant.y * 2 + quadrant.x))) != 0u) return true;
    if (in_frustum(geometry, patch_box(geometry, frame, patch, record, tile.slot)))
        InterlockedAdd(counters[counter_starved], 1u);
    return false;
}

[numthreads(32, 8, 1)]
void main(uint3 thread : SV_DispatchThreadID, uint3 local : SV_GroupThreadID) {
    if (local.x == 0u) rows[local.y] = 0u;
    GroupMemoryBarrierWithGroupSync();
    if (splits(view_tiles[thread.z], int2(thread.xy))) InterlockedOr(rows[local.y], 1u << local.x);
    GroupMemoryBarrierWithGroupSync();
    if (local.x == 0u) split_rows[thread.z * tile_patches + thread.y] = rows[local.y];
}
