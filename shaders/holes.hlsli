// Holes are cut pixel by pixel, so their outlines cost no triangles and are the same under every rule.
#ifndef TALUS_HOLES
#define TALUS_HOLES

#include "map_place.hlsli"

StructuredBuffer<uint> hole_pool;  // Beside the pool of slopes.

bool is_in_hole(float3 from_eye_m) {
    if (holed == 0) return false;
    const MapPlace place = map_place(from_eye_m);
    const Page page = find_page(0, place, pixel_level(length(from_eye_m), shading.slope_texels_per_m));
    const int2 cell = (place.cell >> page.level) % tile_cells;
    const uint word = hole_pool[page.slot * tile_hole_words + (cell.y * tile_cells + cell.x) / 32];
    return ((word >> (cell.x % 32)) & 1u) != 0u;
}

#endif
