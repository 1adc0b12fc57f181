// What the sweep and the pixels share of the shadows that shared/lighting.hlsli describes. Both take heights
// from the samples and never from the triangles, so neither acne nor a patch that splits can show.
#ifndef TALUS_SHADOW_GROUND
#define TALUS_SHADOW_GROUND

#include "map_place.hlsli"

// Direct3D lets no pass read through one kind of view what it writes through another.
#ifdef TALUS_WRITES
TALUS_IMAGE_FORMAT(format_r32ui)
RWTexture2DArray<uint> cascade_texels;
#else
Texture2DArray<uint> cascade_texels;
#endif

// A place within a tile of heights.
struct Foothold {
    Page page;
    int2 cell;
    float2 fraction;
};

Foothold foothold_at(MapPlace place, int level) {
    Foothold hold;
    hold.page = find_page(shading.first_height_page, place, level);
    hold.cell = (place.cell >> hold.page.level) & (tile_cells - 1);
    hold.fraction = (float2(place.cell & ((1 << hold.page.level) - 1)) + place.fraction) *
                    cells_per_sample(hold.page.level);
    return hold;
}

// From the foothold's cell, in its tile's cells. The step must be under the tile's border.
float2 cells_beside(Foothold hold, float2 step_m) {
    return hold.fraction + step_m / geometry.spacing_m * cells_per_sample(hold.page.level);
}

// Over a cell's first corner.
float rise_in_cell_m(int4 corners, float2 fraction) {
    const float4 rises = float4(corners - corners.x);
    const float2 rows = lerp(rises.xz, rises.yw, fraction.x);
    return lerp(rows.x, rows.y, fraction.y) * geometry.step_m;
}

// From the eye.
float height_beside(Foothold hold, float2 step_m) {
    const float2 cells = cells_beside(hold, step_m);
    const int4 corners = cell_corners(hold.page.slot, hold.cell + int2(floor(cells)));
    return height_from_eye(geometry, corners.x, 0u) + rise_in_cell_m(corners, frac(cells));
}

// Displacement fades out before the view's tiles of it end, whose edge would cast a shadow.
float disc_fade(Cascade cascade, float2 from_disc_m) {
    if (displaced == 0 || cascade.displacement_reach_m == 0.0f) return 0.0f;
    return saturate(2.0f - 2.0f * length(from_disc_m) / cascade.displacement_reach_m);
}

// Towards the sun, and across. It is its own inverse.
float2 sun_frame(float2 level_m) {
    return float2(dot(level_m, light.sunwards), dot(level_m, float2(light.sunwards.y, -light.sunwards.x)));
}

// A shadow is its top's height over the floor, and the distance to what casts it.
uint pack_shadow(float2 shadow_m, float texel_m) {
    const float height = clamp(shadow_m.x / shadows.step_m, 0.0f, 16777215.0f);
    return uint(height) << 8 | uint(min(12.0f * log2(shadow_m.y / texel_m + 1.0f) + 0.5f, 255.0f));
}

float2 shadow_in(Cascade cascade, float2 texel) {
    const int3 first = int3(clamp(int2(floor(texel)), 0, shadows.side - 2), cascade.layer);
    const float2 weight = saturate(texel - float2(first.xy));
    const uint4 packed = uint4(cascade_texels[first], cascade_texels[first + int3(1, 0, 0)],
                               cascade_texels[first + int3(0, 1, 0)], cascade_texels[first + int3(1, 1, 0)]);
    const float4 shares =
        float4(1.0f - weight.x, weight.x, 1.0f - weight.x, weight.x) * float4(1.0f - weight.yy, weight.yy);
    const int base = int(packed.x >> 8);
    return float2((float(base) + dot(shares, float4(int4(packed >> 8) - base))) * shadows.step_m,
                  (exp2(dot(shares, float4(packed & 255u)) / 12.0f) - 1.0f) * cascade.texel_m);
}

#endif
