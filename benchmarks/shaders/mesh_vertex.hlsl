#include "mesh.hlsli"
#include "mesh_layout.hlsli"
#include "shared/language.hlsli"

Texture2D<float> heights_m;

// Nothing else changes between draws.
TALUS_PUSHED(uint2 corner);

MeshVertex main(uint vertex: SV_VertexID) {
    const uint2 in_chunk = uint2(vertex % uint(chunk_vertices), vertex / uint(chunk_vertices));
    // Where a chunk overhangs the map, its triangles collapse.
    const int2 at = min(int2(corner + in_chunk), last_sample);
    const float4 place = float4(float(at.x), heights_m.Load(int3(at, 0)), float(at.y), 1.0f);

    MeshVertex result;
    result.position = float4(dot(clip_from_sample[0], place), dot(clip_from_sample[1], place),
                             dot(clip_from_sample[2], place), dot(clip_from_sample[3], place));
    result.uv = (float2(at) + 0.5f) * uv_per_sample;
    return result;
}
