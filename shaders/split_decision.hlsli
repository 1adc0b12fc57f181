// Whether a patch splits, and what becomes of its quadrants if it does.
#ifndef TALUS_SPLIT_DECISION
#define TALUS_SPLIT_DECISION

#include "patch_runs.hlsli"

StructuredBuffer<DisplacementError> displacement_errors;

// A patch answers for all that is finer within its reach, which is what makes these errors nest across
// tiles. Nothing is displaced where the view has no tile.
float displacement_error_m(TileFrame tile, int2 patch) {
    const int above = max(tile.level - geometry.displacement_level, 0);
    float error_m = 0.0f;
    [loop]
    for (int around = 0; around < 9; ++around) {
        const int2 fine = fine_of(tile, (patch + int2(around % 3, around / 3) - 1) * patch_cells);
        const int2 lattice = max(lattice_point(sample_of(tile, fine), fine & fine_mask), 0);
        const uint slot = displacement_slot(lattice / tile_cells);
        if (slot != no_tile) {
            const int index = displacement_error_index(above, (lattice % tile_cells / patch_cells) >> above);
            const DisplacementError error =
                displacement_errors[slot * uint(displacement_error_count) + uint(index)];
            error_m = max(error_m, max(error.children_m, around == 4 ? error.own_m : 0.0f));
        }
    }
    return error_m * share_of_cell_error(tile.level - geometry.displacement_level);
}

SplitDecision decide_split(TileFrame tile, int2 patch, PatchRecord record) {
    float displacement_m = unknown_error_m;
    if (displaced != 0 && tile.level - geometry.displacement_level < displacement_error_levels) {
        // Most patches are fine enough whatever their displacement is.
        if (too_coarse(geometry, tile, patch, patch + 1, stored_facts(record, tile.level)))
            displacement_m = displacement_error_m(tile, patch);
    }
    return evaluate_split(geometry, tile, patch, record, tile.slot, displacement_m);
}

// The first step of the budget at which it is no longer needed.
uint step_after(Urgency urgency) {
    return step_within(urgency.excess) + 1u;
}

// Of a patch that splits, with the geomorph factors for an error that is `relaxed` by some factor.
uint2 describe_quadrants(TileFrame tile, int2 patch, PatchRecord record, PatchFacts facts, float relaxed) {
    const Urgency whole = urgency_of(geometry, tile, patch, facts, relaxed);
    uint2 notes = uint2(0u, 0u);
    [unroll]
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const Urgency own = quadrant_urgency(geometry, tile, patch, record, facts, whole, quadrant, relaxed);
        uint halved_from = budgeted != 0 ? min(step_after(own), never_halved) : never_halved;
        if (own.excess <= 1.0f && own.excess < whole.excess) halved_from = 0u;
        // Rounded down, so that it is 0 wherever the split is needed.
        const uint morph_factor = morphs != 0 ? uint(own.morph_factor * float(full_morph)) : 0u;
        notes[quadrant / 2] |= (halved_from << morph_bits | morph_factor) << (16 * (quadrant % 2));
    }
    return notes;
}

#endif
