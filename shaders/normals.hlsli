// Normals come from a pyramid of low-pass slopes, never from the triangles: a plain has few triangles and
// still needs fine normals, and the picture must not change when a patch splits.
#ifndef TALUS_NORMALS
#define TALUS_NORMALS

#include "map_place.hlsli"

Texture2DArray<float2> slope_pool;

float2 slope_in(Page page, MapPlace place) {
    const float2 texel = (float2(place.cell & ((tile_cells << page.level) - 1)) + place.fraction) *
                         cells_per_sample(page.level);
    return slope_pool.SampleLevel(linear_clamp, float3((texel + 0.5f) / float(tile_slopes), float(page.slot)),
                                  0.0f);
}

float2 slope_at(MapPlace place, int level) {
    return slope_in(find_page(0, place, level), place);
}

// Some way from a level to the next.
float2 slope_between(MapPlace place, int level, float fade) {
    Page fine = look_up_page(0, place, level);
    Page coarse = look_up_page(0, place, level + 1);
    fine = or_coarser(0, place, fine);
    coarse = or_coarser(0, place, coarse);
    return lerp(slope_in(fine, place), slope_in(coarse, place), fade);
}

float3 normal_of(float2 slope) {
    return normalize(float3(-slope.x, 1.0f, -slope.y));
}

// From one read, at the level nearest to the size of a pixel.
float3 plain_normal(float3 from_eye_m, float distance_m) {
    return normal_of(slope_at(map_place(from_eye_m), pixel_level(distance_m, shading.slope_texels_per_m)));
}

struct GroundShape {
    float3 normal;
    float3 broad_normal;  // Of the ground some eight pixels, or eight samples, around.
    float stretch;        // How much longer than head-on a pixel's footprint is taken to be.
};

GroundShape ground_shape(float3 from_eye_m, float distance_m) {
    GroundShape shape;
    if (shading_cost == cost_low) {
        shape.normal = shape.broad_normal = plain_normal(from_eye_m, distance_m);
        shape.stretch = 1.0f;
        return shape;
    }
    const MapPlace place = map_place(from_eye_m);
    const float head_on = log2(distance_m * shading.slope_texels_per_m);
    const float broad = max(head_on, 0.0f) + 2.5f;

    shape.broad_normal = normal_of(slope_between(place, int(broad), frac(broad)));
    // At a grazing angle the footprint is long and thin. A square of the same area is a fair compromise.
    shape.stretch = rsqrt(max(abs(dot(shape.broad_normal, from_eye_m)) / distance_m, 0.1f));

    const float level = max(head_on + log2(shape.stretch), 0.0f);
    shape.normal = normal_of(slope_between(place, int(level), saturate(frac(level) / slope_fade)));
    return shape;
}

#endif
