// The lists that one pass fills and the next works through, without the CPU learning their lengths.
#ifndef TALUS_SHARED_WORK_LISTS
#define TALUS_SHARED_WORK_LISTS

#include "shared/patch.hlsli"
#include "shared/scanline.hlsli"

TALUS_SHARED_BEGIN

// An instance of a draw, or a row of a dispatch, takes this many entries. Mesa's lavapipe needs time
// quadratic in what an instance tessellates.
#define TALUS_BATCH_SIZE 32
TALUS_CONSTANT uint batch_size = TALUS_BATCH_SIZE;

// A tile's rows, so that a group never straddles tiles however many patches a thread takes.
#define TALUS_SELECTION_GROUP_SIZE 32
TALUS_CONSTANT int selection_group_size = TALUS_SELECTION_GROUP_SIZE;

// Where each list's words start among a view's counters. The first five are the arguments of an indirect draw
// or dispatch, in all of which the second word counts the batches.
TALUS_CONSTANT uint drawn_list = 0u;
TALUS_CONSTANT uint slow_path_list = 8u;   // Patches that are drawn in a slower and more careful way.
TALUS_CONSTANT uint candidate_list = 16u;  // Patches in view that may be hidden.
TALUS_CONSTANT uint band_list = 24u;       // Parts of triangles too large for one thread.
// Halved patches, which take fewer indices or threads. Its first word is 0 if they stay in the first list.
TALUS_CONSTANT uint halved_list = 32u;
TALUS_CONSTANT uint list_batches = 1u;
TALUS_CONSTANT uint list_length = 5u;  // More than its capacity, if entries were turned away.

TALUS_CONSTANT uint counter_starved = 40u;      // Not 0 if a patch in view is too coarse at the finest level.
TALUS_CONSTANT uint counter_hidden = 41u;       // In triangles.
TALUS_CONSTANT uint counter_near_ground = 42u;  // Not 0 if the near plane may cut the ground.
TALUS_CONSTANT uint counter_step = 43u;         // How far the budget lowered the detail.
TALUS_CONSTANT uint counter_triangles = 44u;    // At that step.
TALUS_CONSTANT uint counter_halved = 45u;       // How many of the patches in all lists are.
// The CPU sets it. The slow-path list runs backwards from this entry, and the halved list starts there.
TALUS_CONSTANT uint counter_capacity = 46u;
TALUS_CONSTANT uint counter_count = 48u;
// After the counters: by how much the triangles change at each step of lower detail.
TALUS_CONSTANT uint budget_steps = 2048u;

TALUS_CONSTANT uint max_view_tiles = 2048u;

// Each tile takes a quarter of its parent's patches away, and may add rims along two sides, so lists of this
// length cannot overflow.
inline uint patch_capacity(uint tile_count) {
    return uint(tile_patches * tile_patches) +
           tile_count * uint(tile_patches * tile_patches * 3 / 4 + 2 * tile_patches);
}

// Beyond these capacities work is done the slower way: patches go untested, and one thread draws a triangle.
TALUS_CONSTANT uint candidate_capacity = 1u << 18;
TALUS_CONSTANT uint band_capacity = 1u << 17;

struct Candidate {
    float3 low;  // Its box.
    uint bits;   // As in ListedPatch.
    float3 high;
    uint morph_factors;
};

struct Band {
    ScreenTriangle corners;
    int first_row;
    int end_row;
};

TALUS_SHARED_END
#endif
