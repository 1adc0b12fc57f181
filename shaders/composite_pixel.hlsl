// Copies Talus's colour and depth into the host's pass, where they sort against the host's own objects.
#include "drawn_depths.hlsli"

Texture2D<float4> color_target;

float4 main(float4 position: SV_Position, out float depth: SV_Depth) : SV_Target {
    const int3 pixel = int3(position.xy, 0);
    const float4 color = color_target.Load(pixel);
    if (color.a == 0.0f) discard;
    depth = host_depth(nearest_of(depths_at(pixel.xy)));
    return color;
}
