// What the passes over models are told of each instance and each draw. All in rows of 16 bytes.
#ifndef TALUS_SHARED_MODEL_FRAME
#define TALUS_SHARED_MODEL_FRAME

#include "shared/model_factors.hlsli"
#include "shared/model_patch.hlsli"

TALUS_SHARED_BEGIN

#define TALUS_MODEL_GROUP_SIZE 64
TALUS_CONSTANT int model_group_size = TALUS_MODEL_GROUP_SIZE;

// An instance's `passes`: a bit for each cascade, and this one for the view itself.
TALUS_CONSTANT uint seen_in_view = 16u;

struct ModelInstance {
    ViewFactors rules;

    uint first_joint;
    uint first_vertex;  // Among those that are posed.
    uint first_patch;
    uint passes;

    uint shape;
    float facing;
    float displacement_m;  // For a unit of the model's.
    float reach_m;         // Of its displacement.

    float3 unused;
    float shadow_segment_m;  // Shorter ones would not show in its shadow.
};

// Push constants.
struct ModelDraw {
    ModelDisplacement displacement;

    float4 color;

    float roughness;
    float normal_scale;
    float alpha_cutoff;
    float depth_scale;

    uint first_instance;
    uint count;  // Of a dispatch: its vertices or triangles.
    int cascade;
    uint max_triangles;

    float3 unused;
    uint first_corner;  // Of a draw.
};

TALUS_SHARED_END
#endif
