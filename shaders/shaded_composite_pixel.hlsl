// Shades on the way into the host's pass. For a CPU driver, a colour target costs as much as plain shading.
#include "shading.hlsli"

Texture2D<float> depth_target : register(t11);

float4 main(float4 position: SV_Position, out float depth: SV_Depth) : SV_Target {
    depth = depth_target.Load(int3(position.xy, 0));
    const float4 color = shade_pixel(position.xy, depth);
    if (color.a == 0.0f) discard;
    return color;
}
