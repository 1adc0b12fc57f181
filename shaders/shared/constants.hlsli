// The constant buffer of a view.
#ifndef TALUS_SHARED_CONSTANTS
#define TALUS_SHARED_CONSTANTS

#include "shared/factor_rules.hlsli"
#include "shared/horizon.hlsli"
#include "shared/layers.hlsli"
#include "shared/lighting.hlsli"
#include "shared/pages.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT uint look_sky = 1u;
TALUS_CONSTANT uint look_haze = 2u;
TALUS_CONSTANT uint look_tone_map = 4u;

// Each is a variant of the shading pipeline, so that none pays for the code of another.
TALUS_CONSTANT int show_shaded = 0;
TALUS_CONSTANT int show_normals = 1;
TALUS_CONSTANT int show_plain = 2;
TALUS_CONSTANT int show_wireframe = 3;
TALUS_CONSTANT int show_factors = 4;
TALUS_CONSTANT int show_levels = 5;
TALUS_CONSTANT int show_error = 6;
TALUS_CONSTANT int show_shadow = 7;
TALUS_CONSTANT int show_ao = 8;
TALUS_CONSTANT int show_layers = 9;
TALUS_CONSTANT int show_albedo = 10;
TALUS_CONSTANT int cost_low = 0;
TALUS_CONSTANT int cost_full = 2;

// Triangles that are drawn a second time come this much nearer, so that they win against the first.
TALUS_CONSTANT float overlay_depth_scale = 1.001f;

// Along a chunk.
TALUS_CONSTANT int chunk_cells = 64;

// A level of slopes has faded into the next by this fraction of the way to it.
TALUS_CONSTANT float slope_fade = 0.6f;

// In rows of 16 bytes, so that every packing rule agrees.
struct ViewShading {
    float3 ray_at_origin;    // The ray through a point of the picture, as in Camera::ray.
    float metres_per_pixel;  // At a distance of one metre.

    float3 ray_per_column;
    float slope_texels_per_m;  // How many of level 0's texels a pixel spans at a distance of one metre.

    float3 ray_per_row;
    float eye_altitude_m;

    float3 to_sun;
    uint look;

    int2 size_px;
    int top_level;
    float snow_line_m;

    float haze_per_m;     // At the lowest ground.
    float haze_height_m;  // Over which it thins by a factor of e.
    float lowest_ground_m;
    float dryness;  // 0 for forest, granite and snow; 1 for scrub and sandstone.

    float4 eye_in_pattern_m;  // x and z, wrapped for the fine pattern and for the broad one.

    int first_height_page;   // In the page table, which starts with those of the slopes.
    float height_sharpness;  // A layer's weight doubles this often over its whole range of heights.
    float color_map_share;
    float pixel_error;  // What the heat map is scaled to.

    float layer_top_level;  // The mip level at which a layer's map is one texel.
    float unused;
    float2 also_unused;  // Apart, since Vulkan would start a float3 on the next row.
};

// Which patches go on the slow-path list.
TALUS_CONSTANT uint slow_path_never = 0u;
TALUS_CONSTANT uint slow_path_if_clipped = 1u;
TALUS_CONSTANT uint slow_path_if_sheer = 2u;
TALUS_CONSTANT uint slow_path_if_sheer_or_near = 3u;  // Near enough for the host's near plane to cut it.
TALUS_CONSTANT uint slow_path_always = 4u;

struct ViewRasteriser {
    uint slow_path;
    float host_depth_scale;  // The host's near plane over the ground's.
    uint max_triangles;
    uint last_step;  // Of those by which the budget may lower the detail.

    float4 caster_z;  // For a light's picture: the row of its matrix that gives depth.

    float host_depth_slope;  // With the offset: from reversed depth with no far plane to the host's kind.
    float host_depth_offset;
    float far_depth;   // The host's far plane, in Talus's own targets.
    uint fills_depth;  // Shading writes the host's kind of depth into an image.
};

struct ViewMotion {
    float4 x;  // Rows of the matrix from eye-relative metres to the pixels of the frame before.
    float4 y;
    float4 w;
    float2 jitter_px;
    float2 unused;
};

TALUS_CONSTANT int host_material_capacity = 8;

struct ViewHostMaterial {
    float4 eye_m;  // Among the host's positions.
    float4 constants[host_material_capacity];
};

struct ViewConstants {
    ViewGeometry geometry;
    ViewShading shading;
    ViewHorizon horizon;
    ViewRasteriser rasteriser;
    ViewFactors factor_rules;
    int4 levels[max_levels];  // Tiles along x and z, and the index of the first.
    ViewLight light;
    ViewShadows shadows;
    ViewHostShadows host_shadows;
    ViewMotion motion;
    ViewVirtualTexture virtual_textures[virtual_texture_kinds];
    // Pages along x and z, the first's place in the page table, and the distance to the next plane's.
    int4 virtual_texture_levels[virtual_texture_kinds * max_levels];
    Layer layers[layer_capacity];
    Cascade cascades[max_cascades];
    Lamp lamps[lamp_capacity];
    float4 host_shadow_rows[4 * host_shadow_capacity];  // From eye-relative metres to each map's clip space.
    ViewHostMaterial host_material;
};

TALUS_SHARED_END
#endif
