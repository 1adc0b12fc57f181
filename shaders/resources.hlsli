// What every pass may read. A pass binds each resource by its name here, and the compiler numbers them.
#ifndef TALUS_RESOURCES
#define TALUS_RESOURCES

#include "shared/constants.hlsli"
#include "shared/variant.hlsli"

Texture2DArray<int> height_pool;

int sample_code(uint slot, int2 at) {
    return height_pool.Load(int4(stacked_origin(slot, tile_samples) + int3(at + tile_border, 0), 0));
}

cbuffer View {
    ViewGeometry geometry;
    ViewShading shading;
    ViewHorizon horizon;
    ViewRasteriser rasteriser;
    ViewFactors factor_rules;
    int4 levels[max_levels];
    ViewLight light;
    ViewShadows shadows;
    ViewHostShadows host_shadows;
    ViewMotion motion;
    ViewVirtualTexture virtual_textures[virtual_texture_kinds];
    int4 virtual_texture_levels[virtual_texture_kinds * max_levels];
    Layer layers[layer_capacity];
    Cascade cascades[max_cascades];
    Lamp lamps[lamp_capacity];
    float4 host_shadow_rows[4 * host_shadow_capacity];
    ViewHostMaterial host_material;
};

SamplerState linear_clamp;

#include "water_surface.hlsli"
// Last, because lavapipe 22.3 crashes on a branch by a fixed place in a stage's fourth block of constants.
#include "displacement.hlsli"

StructuredBuffer<PatchRecord> record_pool;
StructuredBuffer<ViewTile> view_tiles;

// With no morphing, the code for it is dropped.
float3 listed_vertex(TileFrame tile, ListedPatch listed, int2 corner) {
    if (draws_water != 0) return water_vertex(tile, listed, corner);
    if (morphs == 0) listed.morph_factors = 0u;
    return patch_vertex(geometry, tile, tile.slot, listed, corner);
}

float3 ray_through(float2 pixel) {
    return shading.ray_at_origin + pixel.x * shading.ray_per_column + pixel.y * shading.ray_per_row;
}

// From clip space's z and w for reversed depth with no far plane, to the z of the host's projection.
float host_z(float z, float w) {
    return z * rasteriser.host_depth_slope + w * rasteriser.host_depth_offset;
}

// Ground that is nearer than the host's near plane is pressed onto it, and the sky is on its far plane.
float host_depth(float depth) {
    return saturate(host_z(depth * rasteriser.host_depth_scale, 1.0f));
}

#endif
