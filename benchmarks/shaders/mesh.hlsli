// What the full-resolution mesh's two shaders share.
#ifndef TALUS_MESH
#define TALUS_MESH

// As MeshConstants in mesh_contender.cpp.
cbuffer Constants {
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
