// How far a drawn point is from the surface, for the heat map. It reads samples, and no stored error.
#ifndef TALUS_MEASURED_ERROR
#define TALUS_MEASURED_ERROR

#include "normals.hlsli"

StructuredBuffer<uint> reference_pages;  // A slot for each of the world's tiles, or no_tile.

float measured_error_px(float3 from_eye_m, float distance_m) {
    const MapPlace place = map_place(from_eye_m);
    int level = 0;
    uint slot = reference_pages[page_of(place, level)];
    while (slot == no_tile && level < shading.top_level) slot = reference_pages[page_of(place, ++level)];

    // Rounding has put the point just beyond the tiles in view.
    if (slot == no_tile) return 0.0f;

    const int2 first = (place.cell >> level) << level;
    const float2 cells = float2(min(geometry.last_sample - first, int2(1, 1) << level));
    const float2 weight = (float2(place.cell - first) + place.fraction) / cells;
    const int4 corners = cell_corners(slot, (place.cell >> level) % tile_cells);
    const float4 rises_m = float4(corners - corners.x) * geometry.step_m;
    const float2 rows_m = lerp(rises_m.xz, rises_m.yw, weight.x);
    const float2 columns_m = lerp(rises_m.xy, rises_m.zw, weight.y);
    const float surface_m = height_from_eye(geometry, corners.x, 0u) + lerp(rows_m.x, rows_m.y, weight.y) +
                            displacement_at(place);
    // The promise lets the surface be taken 1/64 px to the side.
    const float slope =
        length(float2(columns_m.y - columns_m.x, rows_m.y - rows_m.x) / (cells * geometry.spacing_m));
    return max(abs(from_eye_m.y - surface_m) / (distance_m * shading.metres_per_pixel) - slope / 64.0f, 0.0f);
}

#endif
