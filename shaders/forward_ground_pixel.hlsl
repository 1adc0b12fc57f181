#define TALUS_FORWARD
#include "ground_vertex.hlsli"
#include "shading.hlsli"

float4 main(GroundVertex vertex) : SV_Target {
    return shade_ground(vertex.from_eye_m);
}
