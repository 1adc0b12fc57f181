// The passes of selection give each thread a run of patches in one row of a tile, as bits of the row's
// word. A CPU driver runs both sides of every branch, so only a loop that ends early saves it any work.
#ifndef TALUS_PATCH_RUNS
#define TALUS_PATCH_RUNS

#include "resources.hlsli"
#include "shared/budget.hlsli"
#include "shared/split_rule.hlsli"

RWStructuredBuffer<uint> split_rows;  // A bit for each patch that splits.

// For each patch that splits, 16 bits for each quadrant: its geomorph factor, and above that the first step
// of the budget at which its child is halved.
RWStructuredBuffer<uint2> quadrant_notes;
static const uint never_halved = 0xffffu >> morph_bits;

// Under a budget, a word for each patch. It starts as 0, and passes add two steps to it: the first at which
// it no longer splits, and above that the first at which it is neither split nor hidden.
RWStructuredBuffer<uint> patch_notes;
static const uint drawn_from_shift = 11u;

uint note_index(uint tile, int2 patch) {
    return (tile * uint(tile_patches) + uint(patch.y)) * uint(tile_patches) + uint(patch.x);
}

uint whole_from(uint tile, int2 patch) {
    return patch_notes[note_index(tile, patch)] % budget_steps;
}

void add_note(uint tile, int2 patch, uint field) {
    if (field != 0u) InterlockedOr(patch_notes[note_index(tile, patch)], field);
}

struct PatchRun {
    uint tile;
    int row;
    uint columns;
};

PatchRun run_of(uint3 thread) {
    const uint first = thread.x * uint(run_length);
    PatchRun run;
    run.tile = thread.y;
    run.row = int(first / uint(tile_patches));
    run.columns = (0xffffffffu >> (tile_patches - run_length)) << (first % uint(tile_patches));
    return run;
}

PatchRecord record_of(TileFrame tile, int2 patch) {
    return record_pool[tile.slot * tile_patches * tile_patches + record_index(tile, patch)];
}

#endif
