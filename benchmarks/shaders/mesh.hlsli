// What the full-resolution mesh's two shaders share. Registers are those of src/vulkan/bindings.hpp.
#ifndef TALUS_MESH
#define TALUS_MESH

// As MeshConstants in mesh_contender.cpp.
cbuffer Constants : register(b0) {
    float4 clip_from_sample[4];  // Rows. They take (column, height in metres, row, 1).
    float3 to_sun;
    float unused;
    int2 last_sample;
    float2 uv_per_sample;
};

struct MeshVertex {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

#endif
