// From a point that was drawn to the tiles that describe it.
#ifndef TALUS_MAP_PLACE
#define TALUS_MAP_PLACE

#include "resources.hlsli"

// A slot, or no_tile, for each of the world's tiles of slopes, then of heights, and then for each page.
StructuredBuffer<uint> page_table;

// A place on the map in level 0's samples, kept in two parts so that it is exact far from the origin.
struct MapPlace {
    int2 cell;
    float2 fraction;
};

// The nearest on the map to a place that is some cells from a sample.
MapPlace place_from(int2 origin, float2 cells) {
    const int2 cell = origin + int2(floor(cells));
    MapPlace place;
    place.cell = clamp(cell, int2(0, 0), geometry.last_sample - 1);
    place.fraction = saturate(frac(cells) + float2(cell - place.cell));
    return place;
}

MapPlace map_place(float3 from_eye_m) {
    return place_from(geometry.eye_cell, (from_eye_m.xz + geometry.eye_rest_m.xz) / geometry.spacing_m +
                                             float2(geometry.eye_fine) / 65536.0f);
}

// The index of the tile that holds a place.
int page_of(MapPlace place, int level) {
    const int2 tile = int2(uint2(place.cell >> level) / uint(tile_cells));
    return levels[level].z + tile.y * levels[level].x + tile.x;
}

struct Page {
    uint slot;
    int level;
};

// Shading mostly waits for reads. So finding a page has two steps, and the first can be taken for several
// pages at once. After it the slot may be no_tile.
Page look_up_page(int first_page, MapPlace place, int level) {
    Page page;
    page.level = min(level, shading.top_level);
    page.slot = page_table[first_page + page_of(place, page.level)];
    return page;
}

// That page, or the nearest above it that is in the pool. The top level always is.
Page or_coarser(int first_page, MapPlace place, Page page) {
    while (page.slot == no_tile && page.level < shading.top_level)
        page.slot = page_table[first_page + page_of(place, ++page.level)];
    return page;
}

Page find_page(int first_page, MapPlace place, int level) {
    return or_coarser(first_page, place, look_up_page(first_page, place, level));
}

// 2 to the power of -level.
float cells_per_sample(int level) {
    return asfloat((127 - level) << 23);
}

// The level whose cells are nearest to the size of a pixel.
int pixel_level(float distance_m, float texels_per_m) {
    return int(max(log2(distance_m * texels_per_m), 0.0f) + 1.0f - slope_fade);
}

float displacement_at(MapPlace place) {
    return ground_displacement_m(place.cell,
                                 min(int2(place.fraction * 65536.0f), int2(fine_mask, fine_mask)));
}

#endif
