#define TALUS_OVERLAY
#include "ground_vertex.hlsli"
#include "overlay.hlsli"

float4 main(GroundVertex vertex) : SV_Target {
    return shade_overlay(vertex.from_eye_m, vertex.level);
}
