// Timothy Lottes's fast approximate anti-aliasing: find the edge through a pixel, follow it both ways to its
// steps, and blend across it by how near the pixel is to one.
#include "color_output.hlsli"

Texture2D<float4> jagged;

float4 color_at(float2 pixel) {
    return jagged.SampleLevel(linear_clamp, pixel / float2(shading.size_px), 0.0f);
}

float luma_at(float2 pixel) {
    return sqrt(saturate(dot(color_at(pixel).rgb, float3(0.3f, 0.59f, 0.11f))));
}

// The distance to where the luma on the edge's line changes, and by how much it does.
float2 edge_end(float2 from, float2 along, float edge_luma, float contrast) {
    float2 end = float2(0.0f, 0.0f);
    for (int step = 0; step < 10 && abs(end.y) < 0.25f * contrast; ++step) {
        end.x += step < 4 ? 1.0f : float(step - 2);
        end.y = luma_at(from + along * end.x) - edge_luma;
    }
    return end;
}

float2 shift_px(float2 centre) {
    const float own = luma_at(centre);
    // West, east, north and south.
    const float4 sides = float4(luma_at(centre - float2(1.0f, 0.0f)), luma_at(centre + float2(1.0f, 0.0f)),
                                luma_at(centre - float2(0.0f, 1.0f)), luma_at(centre + float2(0.0f, 1.0f)));
    const float highest = max(own, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    const float range = highest - min(own, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if (range < max(0.04f, 0.125f * highest)) return float2(0.0f, 0.0f);

    const float4 corners = float4(luma_at(centre - 1.0f), luma_at(centre + float2(1.0f, -1.0f)),
                                  luma_at(centre + float2(-1.0f, 1.0f)), luma_at(centre + 1.0f));
    const float3 down =
        abs(float3(corners.xy, sides.z) + float3(corners.zw, sides.w) - 2.0f * float3(sides.xy, own));
    const float3 right =
        abs(float3(corners.xz, sides.x) + float3(corners.yw, sides.y) - 2.0f * float3(sides.zw, own));
    const bool is_level = dot(down - right, float3(1.0f, 1.0f, 2.0f)) >= 0.0f;
    const float2 steps = (is_level ? sides.zw : sides.xy) - own;
    const float step = abs(steps.x) >= abs(steps.y) ? steps.x : steps.y;
    const float2 along = is_level ? float2(1.0f, 0.0f) : float2(0.0f, 1.0f);
    const float2 across = along.yx * (abs(steps.x) >= abs(steps.y) ? -1.0f : 1.0f);

    const float2 ahead = edge_end(centre + 0.5f * across, along, own + 0.5f * step, abs(step));
    const float2 behind = edge_end(centre + 0.5f * across, -along, own + 0.5f * step, abs(step));
    const float2 nearer = ahead.x < behind.x ? ahead : behind;
    const float on_edge = nearer.y * step > 0.0f ? 0.5f - nearer.x / (ahead.x + behind.x) : 0.0f;
    const float speck = smoothstep(0.0f, 1.0f, abs(dot(2.0f * sides + corners, 1.0f / 12.0f) - own) / range);
    return across * max(on_edge, 0.5f * speck * speck);
}

[numthreads(16, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    const int2 pixel = int2(thread.xy);
    if (any(pixel >= shading.size_px)) return;
    const float2 centre = float2(pixel) + 0.5f;
    const float4 blend = color_at(centre + shift_px(centre));
    // Where there is no sky, the host's own is behind, and nothing is known of its colour.
    write_color(pixel, float4(blend.rgb / max(blend.a, 1e-3f), 1.0f) * jagged.Load(int3(pixel, 0)).a);
}
