// Depth on sheer ground. A cliff's triangles are slivers, hundreds of times longer than wide, and a hardware
// rasteriser's plane equation puts their depth some hundredths of a pixel to the side. On a wall of 1,000 to
// 1 that is many pixels of height. So there the pixel shader meets its ray with the triangle itself.
#ifndef TALUS_SHARED_SHEER
#define TALUS_SHARED_SHEER

#include "shared/language.hlsli"

TALUS_SHARED_BEGIN

// A patch is sheer if it is this many times higher than wide.
TALUS_CONSTANT float sheer_slope = 4.0f;
// How far outside a triangle a rasteriser's rounding can put a pixel that it covers.
TALUS_CONSTANT float coverage_slack_px = 1.0f / 128.0f;

// Moves a multiple of a ray as little as it takes to be on the inner side of a plane, give or take the slack.
inline float keep_inside(float along, float3 ray, float slack, float3 on_plane, float3 inwards) {
    const float rate = dot(inwards, ray) + slack;
    const float offset = dot(inwards, on_plane);
    return rate * along < offset ? offset / rate : along;
}

// The multiple of `ray` that is on a triangle, whose corners are measured from the eye. `slack` is how far
// the ray may miss, for each such multiple. Seen edge-on, a near miss meets the triangle's plane far away, so
// the answer is brought back to its edges.
inline float meet_triangle(float3 ray, float slack, float3 a, float3 b, float3 c) {
    const float3 normal = normalize(cross(b - a, c - a));
    const float facing = dot(normal, ray);
    float along = dot(normal, a) / (facing != 0.0f ? facing : 1e-20f);
    along = keep_inside(along, ray, slack, a, normalize(cross(normal, b - a)));
    along = keep_inside(along, ray, slack, b, normalize(cross(normal, c - b)));
    along = keep_inside(along, ray, slack, c, normalize(cross(normal, a - c)));
    // With slack, a sliver's edges meet far beyond its tip.
    along = keep_inside(along, ray, slack, min(a, min(b, c)), float3(0.0f, 1.0f, 0.0f));
    return keep_inside(along, ray, slack, max(a, max(b, c)), float3(0.0f, -1.0f, 0.0f));
}

TALUS_SHARED_END
#endif
