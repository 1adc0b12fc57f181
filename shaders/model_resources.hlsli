// What the passes over models read.
#ifndef TALUS_MODEL_RESOURCES
#define TALUS_MODEL_RESOURCES

#include "resources.hlsli"
#include "shared/model_frame.hlsli"

TALUS_PUSHED(ModelDraw draw);

// The frame's. Graphics stages may not have buffers that can be written.
#ifdef TALUS_WRITES
#define FrameBuffer RWStructuredBuffer
#else
#define FrameBuffer StructuredBuffer
#endif
StructuredBuffer<ModelInstance> instances;
StructuredBuffer<Joint> joints;
FrameBuffer<PosedVertex> posed_vertices;
// A patch's edge factors, and 1 if it is in view.
FrameBuffer<float4> patch_factors;
FrameBuffer<uint> model_counters;

// The model's.
StructuredBuffer<ModelVertex> model_vertices;
StructuredBuffer<ModelCorner> model_corners;
Texture2D<float4> displacement_map;

float3 displacement_texel(DisplacementMap map, int2 at) {
    return displacement_map.Load(int3(at, 0)).xyz;
}

// With its kind fixed, so that a pipeline has no code for the others.
ModelDisplacement own_displacement() {
    ModelDisplacement how = draw.displacement;
    how.kind = displaced;
    return how;
}

#endif
