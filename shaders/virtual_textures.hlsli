// Reading the pictures that are stretched over the map.
#ifndef TALUS_VIRTUAL_TEXTURES
#define TALUS_VIRTUAL_TEXTURES

#include "map_place.hlsli"

Texture2DArray<float4> page_pool;

struct PagePlace {
    Page page;
    float2 texel;  // Within it.
};

PagePlace look_up_texel(int kind, int plane, float2 texel, int level) {
    const int4 pages = virtual_texture_levels[kind * max_levels + level];
    texel *= cells_per_sample(level);
    const int2 position = min(int2(texel / float(tile_cells)), pages.xy - 1);
    PagePlace found;
    found.page.slot = page_table[pages.z + plane * pages.w + position.y * pages.x + position.x];
    found.page.level = level;
    found.texel = texel - float2(position * tile_cells);
    return found;
}

// That place, or the nearest above it that is in the pool, if any is.
PagePlace or_coarser_texel(int kind, int plane, float2 texel, PagePlace found) {
    const int top_level = virtual_textures[kind].top_level;
    while (found.page.slot == no_tile && found.page.level < top_level)
        found = look_up_texel(kind, plane, texel, found.page.level + 1);
    return found;
}

float4 value_at(PagePlace found, float4 absent) {
    const bool is_absent = found.page.slot == no_tile;
    const float4 value = page_pool.SampleLevel(
        linear_clamp,
        float3((found.texel + 0.5f) / float(page_texels), is_absent ? 0.0f : float(found.page.slot)), 0.0f);
    return is_absent ? absent : value;
}

// Levels fade into each other as those of the slopes do.
float4 sample_virtual_texture(int kind, int plane, MapPlace place, float footprint_m, float4 absent) {
    const ViewVirtualTexture virtual_texture = virtual_textures[kind];
    if (virtual_texture.top_level < 0) return absent;
    const float2 texel = (float2(place.cell) + place.fraction) * virtual_texture.texels_per_cell;
    const float level =
        clamp(log2(footprint_m * virtual_texture.texels_per_m), 0.0f, float(virtual_texture.top_level));
    PagePlace fine = look_up_texel(kind, plane, texel, int(level));
    PagePlace coarse = look_up_texel(kind, plane, texel, min(int(level) + 1, virtual_texture.top_level));
    fine = or_coarser_texel(kind, plane, texel, fine);
    coarse = or_coarser_texel(kind, plane, texel, coarse);
    return lerp(value_at(fine, absent), value_at(coarse, absent), saturate(frac(level) / slope_fade));
}

#endif
