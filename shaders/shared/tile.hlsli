// What a tile holds, in the file, in RAM and on the GPU.
#ifndef TALUS_SHARED_TILE
#define TALUS_SHARED_TILE

#include "shared/language.hlsli"

TALUS_SHARED_BEGIN

#define TALUS_PATCH_CELLS 8
TALUS_CONSTANT int patch_cells = TALUS_PATCH_CELLS;
TALUS_CONSTANT int halved_cells = patch_cells / 2;  // Along a quadrant, or a patch that is drawn halved.
TALUS_CONSTANT int tile_patches = 32;
TALUS_CONSTANT int tile_cells = patch_cells * tile_patches;
// A patch just below the sample spacing is four cells wide, and looks one patch beyond itself.
TALUS_CONSTANT int tile_border = patch_cells / 2;
TALUS_CONSTANT int tile_samples = tile_cells + 1 + 2 * tile_border;
TALUS_CONSTANT int tile_slopes = tile_cells + 1;
TALUS_CONSTANT int page_texels = tile_cells + 1;
// A bit for each of a tile's cells, row by row, says whether it is a hole.
TALUS_CONSTANT int tile_hole_words = tile_cells * tile_cells / 32;
TALUS_CONSTANT int max_levels = 16;
TALUS_CONSTANT uint no_tile = 0xffffffffu;
// A morph starts this much further out than its split is needed. Stored errors grow by as much from level to
// level, so one morph is over before the next begins.
TALUS_CONSTANT float morph_lead = 0.1f;

// Inherited errors stop growing here.
TALUS_CONSTANT int max_error_code = 1 << 30;

// All in height codes. A patch's reach is the 3x3 patches around it.
struct PatchRecord {
    int low;  // The surface within the patch.
    int high;
    int reach_low;  // The surface within the reach.
    int reach_high;
    // How far the patch's triangles can be from the surface, whichever diagonals they take.
    int own_error;
    // Errors within the reach that this patch answers for: those of the triangles that finer neighbours
    // stitch or morph to it, and over 1 + morph_lead times any of its children and their edge neighbours.
    int inherited_error;
    // Both kinds of error together, for each 4x4 cells: the western quadrant's in the low half of a word.
    uint north_quadrants;
    uint south_quadrants;
};

// A quadrant's error is kept as a bfloat16, rounded up. This one is 2^30, and says that it is not known.
TALUS_CONSTANT uint unknown_quadrant_code = 0x4e80u;

// Quadrants count along x first.
inline float quadrant_error(TALUS_IN(PatchRecord) record, int quadrant) {
    const uint pair = quadrant < 2 ? record.north_quadrants : record.south_quadrants;
    return asfloat((pair << (16 - 16 * (quadrant & 1))) & 0xffff0000u);
}

inline uint quadrant_code(TALUS_IN(PatchRecord) record, int quadrant) {
    return asuint(quadrant_error(record, quadrant)) >> 16;
}

// A displacement tile has errors for the patches of its lattice's level, and of the next few above it.
TALUS_CONSTANT int displacement_error_levels = 4;
TALUS_CONSTANT int displacement_error_count = 1024 + 256 + 64 + 16;

// How far triangles can be from the displacement, in metres. They rest on nothing beyond the patch and the
// cells around it, so that each tile is made alone.
struct DisplacementError {
    float own_m;       // Of its cells, and of what finer patches stitch or morph to any of its quadrants.
    float children_m;  // Over 1 + morph_lead times both errors of its children.
};

// `patch` counts within the displacement tile, at a level that is `above` the lattice's.
inline int displacement_error_index(int above, int2 patch) {
    const int side = tile_patches >> above;
    return 4 * (tile_patches * tile_patches - side * side) / 3 + patch.y * side + patch.x;
}

TALUS_SHARED_END
#endif
