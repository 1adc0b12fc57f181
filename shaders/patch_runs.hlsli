// The two passes of selection give each thread a run of patches in one row of a tile, as bits of the row's
// word. A CPU driver runs both sides of every branch, so only a loop that ends early saves it any work.
#ifndef TALUS_PATCH_RUNS
#define TALUS_PATCH_RUNS

#include "resources.hlsli"
#include "shared/split_rule.hlsli"

[[vk::constant_id(0)]]
const int patches_per_thread = 1;

RWStructuredBuffer<uint> split_rows : register(u1);  // A bit for each patch that splits.

struct PatchRun {
    uint tile;
    int row;
    uint columns;
};

PatchRun run_of(uint3 thread) {
    const uint first = thread.x * uint(patches_per_thread);
    PatchRun run;
    run.tile = thread.y;
    run.row = int(first / uint(tile_patches));
    run.columns = (0xffffffffu >> (tile_patches - patches_per_thread)) << (first % uint(tile_patches));
    return run;
}

PatchRecord record_of(TileFrame tile, int2 patch) {
    return record_pool[tile.slot * tile_patches * tile_patches + record_index(tile, patch)];
}

#endif
