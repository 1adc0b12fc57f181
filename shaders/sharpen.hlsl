// An unsharp mask that keeps each pixel within the range of its neighbours, so that it leaves no halos.
#include "color_output.hlsli"

cbuffer Sharpening {
    float strength;
};

Texture2D<float4> soft;

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    const float4 own = soft.Load(int3(pixel, 0));
    float3 sum = float3(0.0f, 0.0f, 0.0f);
    float3 lowest = own.rgb;
    float3 highest = own.rgb;
    for (int side = 0; side < 4; ++side) {
        const int2 across = int2(1 - side % 2, side % 2) * (side < 2 ? -1 : 1);
        const float4 beside = soft.Load(int3(clamp(pixel + across, 0, shading.size_px - 1), 0));
        // Where there is no sky, nothing is known of the host's colour.
        const float3 color = beside.a == own.a ? beside.rgb : own.rgb;
        sum += color;
        lowest = min(lowest, color);
        highest = max(highest, color);
    }
    const float3 detail = own.rgb - 0.25f * sum;
    write_color(pixel, float4(clamp(own.rgb + 2.0f * strength * detail, lowest, highest), own.a));
}
