#define TALUS_OVERLAY
#include "ground_vertex.hlsli"
#include "overlay.hlsli"
#include "sheer_triangle.hlsli"

float4 main(SheerTriangle sheer, out float depth: SV_Depth) : SV_Target {
    const float distance_m = sheer_distance_m(sheer);
    depth = host_depth(overlay_depth_scale * geometry.near_m / distance_m);
    return shade_overlay(ray_through(sheer.position.xy) * distance_m, sheer.level);
}
