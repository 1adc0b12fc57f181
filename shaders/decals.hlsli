// What edits have left on the ground: paint, and the scorch of craters.
#ifndef TALUS_DECALS
#define TALUS_DECALS

#include "ground.hlsli"
#include "virtual_textures.hlsli"

// The shares of four layers.
float4 paint_at(int plane, Site site) {
    const float4 none = float4(0.0f, 0.0f, 0.0f, 0.0f);
    if (has_decals == 0) return none;
    return sample_virtual_texture(paint_virtual_texture, plane, site.place, site.footprint_m, none);
}

// The scorch has a texel for each sample, so noise frays its edge where those are large on screen.
Ground scorched(Ground ground, Site site) {
    const float scorch = sample_virtual_texture(scorch_virtual_texture, 0, site.place, site.footprint_m,
                                                float4(0.0f, 0.0f, 0.0f, 0.0f))
                             .x;
    if (scorch <= 0.0f) return ground;
    const float2 cells = float2(site.place.cell & (pattern_period - 1)) + site.place.fraction;
    const float cell_px = 1.0f / (site.footprint_m * virtual_textures[scorch_virtual_texture].texels_per_m);
    const float fray =
        0.6f * value_noise(cells / 4.0f, pattern_period / 4).x * saturate(2.0f * cell_px - 0.5f) +
        0.4f * value_noise(cells, pattern_period).x * saturate(0.5f * cell_px - 0.5f);
    const float burnt = saturate(scorch + 1.6f * fray * scorch * (1.0f - scorch));
    const float3 soot = float3(0.03f, 0.024f, 0.02f) * ground.grain * (1.0f + 0.4f * fray);
    ground.albedo = lerp(ground.albedo, min(soot + 0.06f * ground.albedo, ground.albedo), burnt);
    ground.roughness = lerp(ground.roughness, 1.0f, burnt);
    return ground;
}

#endif
