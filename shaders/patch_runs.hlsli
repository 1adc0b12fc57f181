// The passes of selection give each thread a run of patches in one row of a tile, as bits of the row's
// word. A CPU driver runs both sides of every branch, so only a loop that ends early saves it any work.
#ifndef TALUS_PATCH_RUNS
#define TALUS_PATCH_RUNS

#include "resources.hlsli"
#include "shared/budget.hlsli"
#include "shared/split_rule.hlsli"

RWStructuredBuffer<uint> split_rows;  // A bit for each patch that splits.

// With morphing or a budget, a word for each patch. It starts as 0, and passes add these fields to it.
RWStructuredBuffer<uint> patch_notes;
static const uint whole_from_shift =
    10u;  // The first step at which it no longer splits. Its geomorph factor is below.
static const uint drawn_from_shift = 21u;  // The first at which it is neither split nor hidden.

uint note_index(uint tile, int2 patch) {
    return (tile * uint(tile_patches) + uint(patch.y)) * uint(tile_patches) + uint(patch.x);
}

uint whole_from(uint tile, int2 patch) {
    return (patch_notes[note_index(tile, patch)] >> whole_from_shift) % budget_steps;
}

void add_note(uint tile, int2 patch, uint field) {
    if (field != 0u) InterlockedOr(patch_notes[note_index(tile, patch)], field);
}

// Rounded down, so that it is 0 wherever the split is needed.
uint morph_field(Urgency urgency) {
    return uint(urgency.morph_factor * float(full_morph));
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
