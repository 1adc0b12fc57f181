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
    hold.cell = (place.cell >> hold.page.level) % tile_cells;
    hold.fraction =
        (float2(place.cell & ((1 << hold.page.level) - 1)) + place.fraction) / float(1 << hold.page.level);
    return hold;
}

// From the eye. The step must be under the tile's border.
float height_beside(Foothold hold, float2 step_m) {
    const float2 cells = hold.fraction + step_m / (geometry.spacing_m * float(1 << hold.page.level));
    const int4 corners = cell_corners(hold.page.slot, hold.cell + int2(floor(cells)));
    const float4 rises = float4(corners - corners.x);
    const float2 rows = lerp(rises.xz, rises.yw, frac(cells.x));
    return height_from_eye(geometry, corners.x, 0u) + lerp(rows.x, rows.y, frac(cells.y)) * geometry.step_m;
}

// It fades out before the view's tiles of it end, whose edge would cast a shadow.
float casting_displacement_m(float2 from_eye_m) {
    const float share = saturate(2.0f - 2.0f * length(from_eye_m) / max(shadows.displacement_reach_m, 1e-6f));
    if (displaced == 0 || share <= 0.0f) return 0.0f;
    return share * displacement_at(map_place(from_eye_m.xyy));
}

// Towards the sun, and across. It is its own inverse.
float2 sun_frame(float2 level_m) {
    return float2(dot(level_m, light.sunwards), dot(level_m, float2(light.sunwards.y, -light.sunwards.x)));
}

float2 texel_in(Cascade cascade, float2 framed_m) {
    return (framed_m - cascade.corner_m) * float2(-1.0f, 1.0f) / cascade.texel_m;
}

// A shadow is its top's height from the eye, and the distance to what casts it.
uint pack_shadow(float2 shadow_m, float texel_m) {
    const float height = clamp((shadow_m.x - shadows.lowest_m) / shadows.step_m, 0.0f, 16777215.0f);
    return uint(height) << 8 | uint(min(12.0f * log2(shadow_m.y / texel_m + 1.0f) + 0.5f, 255.0f));
}

float2 shadow_in(int cascade, float2 texel) {
    const int2 first = clamp(int2(floor(texel)), 0, shadows.side - 2);
    const float2 weight = saturate(texel - float2(first));
    const uint4 packed =
        uint4(cascade_texels[int3(first, cascade)], cascade_texels[int3(first + int2(1, 0), cascade)],
              cascade_texels[int3(first + int2(0, 1), cascade)], cascade_texels[int3(first + 1, cascade)]);
    const float4 shares =
        float4(1.0f - weight.x, weight.x, 1.0f - weight.x, weight.x) * float4(1.0f - weight.yy, weight.yy);
    const int base = int(packed.x >> 8);
    return float2(
        shadows.lowest_m + (float(base) + dot(shares, float4(int4(packed >> 8) - base))) * shadows.step_m,
        (exp2(dot(shares, float4(packed & 255u)) / 12.0f) - 1.0f) * cascades[cascade].texel_m);
}

#endif
