// What a view knows of its light. Radiance is scaled so that white ground under a high sun is about 2.5.
#ifndef TALUS_SHARED_LIGHTING
#define TALUS_SHARED_LIGHTING

#include "shared/language.hlsli"

TALUS_SHARED_BEGIN

TALUS_CONSTANT int lamp_capacity = 32;
TALUS_CONSTANT int host_shadow_capacity = 4;
TALUS_CONSTANT int sky_table_side = 64;

// All in rows of 16 bytes, so that every packing rule agrees. Light is given as the radiance of white ground.
struct ViewLight {
    float3 sun;  // On ground that faces it.
    float exposure;

    float3 sky_above;  // On level ground.
    float air_altitude_m;

    float3 sky_beside;  // On a wall, whichever way it faces.
    int lamp_count;

    float3 sky_sunwards;  // What a wall gains by facing the sun's side.
    float fog_per_m;

    float3 fog_color;
    float valley_fog_per_m;

    float2 sunwards;  // The level direction to the sun.
    float valley_base_m;
    float valley_thickness_m;
};

struct Lamp {
    float3 from_eye_m;
    float per_range_squared;
    float3 light;  // At one metre.
    float unused;
};

// Shadows are swept into squares around the eye, each twice as wide as the last. A row runs away from the
// sun, and a texel holds the height under which the sun's lower edge is hidden, and how far off the ground
// that hides it is.
TALUS_CONSTANT int max_cascades = 12;
TALUS_CONSTANT int max_cascade_side = 2048;
#define TALUS_SWEEP_THREADS 128
TALUS_CONSTANT int sweep_threads = TALUS_SWEEP_THREADS;
// A pixel looks at the ground itself for this many texels towards the sun, and reads the cascade there.
TALUS_CONSTANT float contact_texels = 1.5f;
// Pixels read a window of a cascade's size that follows the camera smoothly. They keep this far from its
// edge, and give way to the next over the band within that. The texels follow in steps, within the margin.
TALUS_CONSTANT float cascade_margin = 0.02f;
TALUS_CONSTANT float cascade_band = 0.03f;

// Its texels are kept from frame to frame, so the sweep and the join read nothing that is from the eye.
struct Cascade {
    float2 corner_m;  // Of texel (0, 0) from the eye: towards the sun, and across.
    float2 window_m;  // The window's centre, likewise.

    float texel_m;
    int level;                   // Of the heights that it is swept from.
    int layer;                   // Of the texture.
    float displacement_reach_m;  // The radius of the disc in which displacement casts shadows; 0 for none.

    int2 corner_cell;  // Texel (0, 0) in level 0's samples. It may be off the map.
    float2 corner_fraction;

    float2 corner_texels;       // The same from the map's origin: towards the sun, and across.
    float2 disc_from_corner_m;  // The disc's centre, along x and z.
};

struct ViewShadows {
    float2 disc_m;        // From the eye, along x and z: the centre of every cascade's disc.
    int lowest_code;      // The map's.
    float lowest_code_m;  // Its height over the floor.

    float lower_tangent;  // Of the elevation of the sun's lower edge.
    float tangent_span;   // From there to its upper edge.
    float floor_m;        // From the eye. Heights are kept in 24 bits from here.
    float step_m;

    int cascade_count;  // 0 if the terrain casts no shadow.
    int side;
    float texels_per_m;          // As for slopes, but of the heights that pixels look at.
    float displacement_reach_m;  // The view has all displacement within this of the eye.
};

struct ViewHostShadows {
    int count;
    float towards_sun;  // 1 if greater depths are nearer to it, or else -1.
    float normal_offset_m;
    float unused;
};

TALUS_SHARED_END
#endif
