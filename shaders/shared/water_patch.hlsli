// Water is drawn as the terrain is: in tiles of patches that split by their error, with the same stitches.
// But no error is stored. A patch is judged from its level, its distance and the depth under it.
#ifndef TALUS_SHARED_WATER_PATCH
#define TALUS_SHARED_WATER_PATCH

#include "shared/budget.hlsli"
#include "shared/waves.hlsli"

TALUS_SHARED_BEGIN

// A cell of level L is 2^L m wide. A tile's `origin` is in metres from an anchor near the eye, and its
// `first_fine` in 65,536ths of one. So a corner is exact in floats, whichever tile names it.
TALUS_CONSTANT int finest_water_level = -12;
TALUS_CONSTANT int coarsest_water_level = 18;
TALUS_CONSTANT int water_levels = 32;
// In widths. A patch also splits within this, which keeps neighbours within one level where errors stop
// growing, and covers the triangles that are stitched to it.
TALUS_CONSTANT float water_margin = 1.5f;

// In rows of 16 bytes, so that every packing rule agrees. Places count from the eye.
struct ViewWater {
    WaterBed bed;

    float2 anchor_m;
    float level_m;
    float reach_m;  // Of the waves: up, down or sideways.

    float3 color;
    float fading_per_m;  // Of green light.

    float foam;
    float breaking_crest;  // Crests beyond this are white.
    float crest_spread;    // Their standard deviation.
    float surf_turns;      // The phase of the foam that runs up a shore.

    float3 unused;
    float horizon_m;  // Water beyond this is too near to the horizon to show, and is left out.

    float2 drift_m;        // Of gusts, wrapped for the broad pattern.
    float swell_variance;  // Of the slope.
    float ripple_variance;

    float2 rest_under_eye_m;
    float least_stretch;  // Water that rests a metre apart is never closer than this.
    float clearance_m;    // No water that is drawn is nearer to the eye.

    int is_clipped;    // Whether patches that need clipping go on the slow-path list.
    int is_submerged;  // The eye is.
    int is_ocean;
    uint max_triangles;
};

// For the patches of one level.
struct WaterLevel {
    float deep_needed_m;  // Within this distance their error is too much, where waves have their full height,
    float shallow_needed_m;  // and where they calm.
    float depth_spread_m;    // The most that the depth around one differs from that at its centre.
    float unused;
};

inline float water_cell_m(int level) {
    return asfloat(uint(level + 127) << 23);
}

inline float2 water_rest_m(TALUS_IN(ViewWater) water, TALUS_IN(TileFrame) tile, int2 corner) {
    TALUS_PRECISE float2 from_anchor_m = float2(tile.origin) + float2(tile.first_fine) * (1.0f / 65536.0f) +
                                         float2(corner) * water_cell_m(tile.level);
    TALUS_PRECISE float2 rest_m = from_anchor_m + water.anchor_m;
    return rest_m;
}

// Of a square of patches, which may lie beyond its tile.
inline Box water_box(TALUS_IN(ViewWater) water, TALUS_IN(TileFrame) tile, int2 first, int patches) {
    TALUS_PRECISE float2 low = water_rest_m(water, tile, first * patch_cells) - water.reach_m;
    TALUS_PRECISE float2 high = water_rest_m(water, tile, (first + patches) * patch_cells) + water.reach_m;
    Box box;
    box.low = float3(low.x, water.level_m - water.reach_m, low.y);
    box.high = float3(high.x, water.level_m + water.reach_m, high.y);
    return box;
}

inline float distance_to_zero_m(float3 low_m, float3 high_m) {
    TALUS_PRECISE float3 nearest_m = max(max(low_m, -high_m), float3(0.0f, 0.0f, 0.0f));
    TALUS_PRECISE float squared =
        nearest_m.x * nearest_m.x + nearest_m.y * nearest_m.y + nearest_m.z * nearest_m.z;
    return sqrt(squared);
}

inline bool holds_water(TALUS_IN(ViewWater) water, TALUS_IN(Box) box) {
    const float4 region_m = water.bed.region_m;
    return box.high.x > region_m.x && box.high.z > region_m.y && box.low.x < region_m.z &&
           box.low.z < region_m.w && distance_to_zero_m(box.low, box.high) < water.horizon_m;
}

// At least how far a box's water is, beyond its margin. An eye among the waves is inside many boxes, so their
// distance from the water under it counts too.
inline float water_distance_m(TALUS_IN(ViewWater) water, TALUS_IN(Box) box, int level) {
    const float margin_m = water_margin * float(patch_cells) * water_cell_m(level);
    const float3 under_eye_m = float3(water.rest_under_eye_m.x, water.level_m, water.rest_under_eye_m.y);
    TALUS_PRECISE float3 low_m = box.low + water.reach_m - under_eye_m;
    TALUS_PRECISE float3 high_m = box.high - water.reach_m - under_eye_m;
    TALUS_PRECISE float distance_m =
        max(max(distance_to_zero_m(box.low, box.high), water.clearance_m) - margin_m,
            (distance_to_zero_m(low_m, high_m) - margin_m) * water.least_stretch);
    return distance_m;
}

// The `needed_m` of a square of patches. Water that is still all around it is flat, and has no error.
inline float water_needed_m(TALUS_IN(ViewWater) water, TALUS_IN(BedDepths) depths, TALUS_IN(WaterLevel) level,
                            TALUS_IN(TileFrame) tile, int2 first, int patches) {
    const float2 centre_m = water_rest_m(water, tile, first * patch_cells + patches * (patch_cells / 2));
    const float depth_m = felt_depth_m(water.bed, depths, centre_m);
    TALUS_PRECISE float deep_from_m = water.bed.calm_depth_m + level.depth_spread_m;
    const float needed_m = depth_m >= deep_from_m ? level.deep_needed_m : level.shallow_needed_m;
    return depth_m <= -level.depth_spread_m ? 0.0f : needed_m;
}

// The first step of the budget at which a patch no longer splits. Its error is too much within `needed_m`.
inline uint water_split_ends(float distance_m, int level, float needed_m) {
    if (level <= finest_water_level) return 0u;
    if (distance_m <= 0.0f || level > coarsest_water_level) return never_drawn;
    TALUS_PRECISE float excess = needed_m / distance_m;
    return excess > 1.0f ? step_within(excess) + 1u : 0u;
}

TALUS_SHARED_END
#endif
