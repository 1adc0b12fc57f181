// Reading the pictures that are stretched over the map.
#ifndef TALUS_VIRTUAL_TEXTURES
#define TALUS_VIRTUAL_TEXTURES

#include "map_place.hlsli"

Texture2DArray<float4> page_pool;

// From the given level, or the nearest above it that is in the pool.
float4 virtual_texture_level_at(int kind, int plane, float2 texel, int level, float4 absent) {
    uint slot = no_tile;
    float2 within = texel;
    const int top_level = virtual_textures[kind].top_level;
    for (; slot == no_tile && level <= top_level; ++level) {
        const int4 pages = virtual_texture_levels[kind * max_levels + level];
        within = texel / float(1 << level);
        const int2 page = min(int2(within) / tile_cells, pages.xy - 1);
        within -= float2(page * tile_cells);
        slot = page_table[pages.z + plane * pages.w + page.y * pages.x + page.x];
    }
    if (slot == no_tile) return absent;
    return page_pool.SampleLevel(linear_clamp, float3((within + 0.5f) / float(page_texels), float(slot)),
                                 0.0f);
}

// Levels fade into each other as those of the slopes do.
float4 sample_virtual_texture(int kind, int plane, MapPlace place, float footprint_m, float4 absent) {
    const ViewVirtualTexture virtual_texture = virtual_textures[kind];
    if (virtual_texture.top_level < 0) return absent;
    const float2 texel = (float2(place.cell) + place.fraction) * virtual_texture.texels_per_cell;
    const float level =
        clamp(log2(footprint_m * virtual_texture.texels_per_m), 0.0f, float(virtual_texture.top_level));
    const float fade = saturate(frac(level) / slope_fade);
    float4 value = float4(0.0f, 0.0f, 0.0f, 0.0f);
    if (fade < 1.0f) value = virtual_texture_level_at(kind, plane, texel, int(level), absent) * (1.0f - fade);
    if (fade > 0.0f) value += virtual_texture_level_at(kind, plane, texel, int(level) + 1, absent) * fade;
    return value;
}

#endif
