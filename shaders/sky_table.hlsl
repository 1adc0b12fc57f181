// The sky's radiance, by bearing from the sun and by height. Both are finest where it changes most.
#include "resources.hlsli"
#include "shared/atmosphere.hlsli"

TALUS_IMAGE_FORMAT(format_rgba16f)
RWTexture2D<float4> sky_table;

[numthreads(8, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const float2 share = float2(thread.xy) / float(sky_table_side - 1);
    const float sunwards = 1.0f - 2.0f * share.x * share.x;
    const float rise = share.y * share.y;
    const float2 level =
        float2(sunwards, sqrt(saturate(1.0f - sunwards * sunwards))) * sqrt(saturate(1.0f - rise * rise));
    const float3 to_sun = float3(length(shading.to_sun.xz), shading.to_sun.y, 0.0f);
    sky_table[thread.xy] =
        float4(sky_radiance(light.air_altitude_m, float3(level.x, rise, level.y), to_sun), 1.0f);
}
