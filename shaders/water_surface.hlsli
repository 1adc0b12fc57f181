// The water's surface, for the vertices of any path and for the pixels.
#ifndef TALUS_WATER_SURFACE
#define TALUS_WATER_SURFACE

#include "shared/scenery.hlsli"

cbuffer Scenery {
    ViewWater water;
    Wave waves[wave_count];
    WaterLevel water_splits[water_levels];
    ViewModelShadows model_shadows;
    ModelCascade model_cascades[model_cascade_count];
};

Texture2D<float> water_bed;

float bed_depth_m(BedDepths depths, int2 at) {
    return water_bed.Load(int3(at, 0));
}

WaveSum swell_at(float2 rest_m) {
    const float share = wave_share(water.bed, 0, rest_m);
    WaveSum sum = still_water();
    [loop]
    for (int index = 0; index < swell_count; ++index) sum = add_wave(sum, waves[index], rest_m, share);
    return sum;
}

// Beyond a lake's region vertices fall onto its edge.
float3 water_vertex(TileFrame tile, ListedPatch listed, int2 corner) {
    corner = patch_in(listed) * patch_cells + stitch(corner, stitched_sides_of(listed));
    const float2 rest_m =
        clamp(water_rest_m(water, tile, corner), water.bed.region_m.xy, water.bed.region_m.zw);
    precise float3 vertex = float3(rest_m.x, water.level_m, rest_m.y) + swell_at(rest_m).offset_m;
    return vertex;
}

#endif
