#include "mesh.hlsli"

Texture2D<float4> normals;
SamplerState linear_clamp;

float4 main(MeshVertex input) : SV_Target {
    const float3 normal = normalize(normals.SampleLevel(linear_clamp, input.uv, 0.0f).xyz * 2.0f - 1.0f);
    const float grey = 0.1f + 0.7f * saturate(dot(normal, to_sun));
    return float4(grey, grey, grey, 1.0f);
}
