// What a patch learns from its parent and the parent's neighbours, and how it is then listed.
#ifndef TALUS_PATCH_TREE
#define TALUS_PATCH_TREE

#include "patch_runs.hlsli"
#include "work_lists.hlsli"

// A tile that is not in the view is off the map or off the screen, and so is the edge that asks about it.
uint split_row(int tile, int row) {
    const uint word = split_rows[max(tile, 0) * tile_patches + (row & (tile_patches - 1))];
    return tile < 0 ? 0xffffffffu : word;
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
    int4 beside = int4(-1, -1, -1, -1);
    if (parent >= 0) beside = view_tiles[parent].neighbours;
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

// Those of a run whose parent split and that did not.
uint leaves_of(PatchRun run, ParentSplits parents) {
    return run.columns & parents.own & ~split_row(int(run.tile), run.row);
}

// Among the patches of the parent's tile.
int2 parent_of(ViewTile tile, int2 patch) {
    return (patch + int2(tile.quadrants & 1u, (tile.quadrants >> 1) & 1u) * tile_patches) >> 1;
}

// What a parent that split has noted about a patch, which may lie just outside the tile.
uint note_on(ViewTile tile, int2 patch) {
    const int2 parent = parent_of(tile, patch);
    int holder = int(tile.parent);
    if (holder >= 0) {
        const int4 beside = view_tiles[holder].neighbours;
        holder = parent.x < 0 ? beside.x : (parent.x >= tile_patches ? beside.z : holder);
        holder = parent.y < 0 ? beside.y : (parent.y >= tile_patches ? beside.w : holder);
    }
    const uint2 notes = quadrant_notes[note_index(uint(max(holder, 0)), parent & (tile_patches - 1))];
    const uint note = (((patch.y & 1) == 0 ? notes.x : notes.y) >> (16 * (patch.x & 1))) & 0xffffu;
    return holder < 0 ? never_halved << morph_bits : note;
}

uint halved_from(uint note) {
    return note >> morph_bits == never_halved ? never_drawn : note >> morph_bits;
}

struct PlacedPatch {
    Box box;  // With its rims.
    uint rims;
    float rim_depth_m;
};

// For an error that is `relaxed` by some factor.
PlacedPatch place_patch(TileFrame frame, int2 patch, float relaxed) {
    PlacedPatch placed;
    placed.box = patch_box(geometry, frame, patch, record_of(frame, patch), frame.slot);
    placed.rims = geometry.rim_sides & sides_touched(geometry, frame, patch, patch + 1);
    placed.rim_depth_m =
        placed.rims != 0u ? box_distance(geometry, placed.box) * geometry.rim_depth_per_m * relaxed : 0.0f;
    placed.box.low.y -= placed.rim_depth_m;
    return placed;
}

// At a step of the budget. A side is stitched to a neighbour that is halved, or whose parent did not split.
ListedPatch entry_for(PatchRun run, ViewTile tile, ParentSplits parents, int2 patch, uint step) {
    const uint own = note_on(tile, patch);
    const uint at_maps_edge = sides_touched(geometry, frame_of(tile), patch, patch + 1);
    uint stitched = 0u;
    uint morph_factors = own & full_morph;
    [unroll]
    for (int side = 0; side < 4; ++side) {
        const uint note = note_on(tile, patch + int2(1 - side % 2, side % 2) * (side < 2 ? -1 : 1));
        if (((at_maps_edge >> side) & 1u) == 0u) {
            if (((parents.beside[side] >> patch.x) & 1u) == 0u || halved_from(note) <= step)
                stitched |= 1u << side;
            morph_factors |= (note & full_morph) << ((side + 1) * morph_bits);
        }
    }
    ListedPatch listed = list_patch(run.tile, patch, stitched, 0u, morph_factors, 0.0f);
    if (halved_from(own) <= step) listed.bits |= halved_bit;
    return listed;
}

void list_rims(ListedPatch listed, int2 patch, PlacedPatch placed) {
    for (uint left = placed.rims; left != 0u; left &= left - 1u) {
        ListedPatch rim = list_patch(tile_of(listed), patch, 0u, 1u << firstbitlow(left),
                                     listed.morph_factors & full_morph, placed.rim_depth_m);
        rim.bits |= listed.bits & halved_bit;
        list_for_drawing(rim, placed.box);
    }
}

#endif
