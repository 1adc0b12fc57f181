// What the two hardware paths hand to the rasteriser. With TALUS_FORWARD it also has what shading needs.
#ifndef TALUS_GROUND_VERTEX
#define TALUS_GROUND_VERTEX

#include "resources.hlsli"

struct GroundVertex {
    float4 clip : SV_Position;
#ifdef TALUS_FORWARD
    // At the centroid, because a pixel's centre may be far outside a thin triangle that covers one sample.
    centroid float3 from_eye_m : FROM_EYE;
#endif
};

GroundVertex ground_vertex(float3 from_eye_m) {
    GroundVertex vertex;
    vertex.clip = snap_to_subpixels(geometry, clip_position(geometry, from_eye_m));
#ifdef TALUS_FORWARD
    vertex.clip.z *= rasteriser.host_depth_scale;
    vertex.from_eye_m = from_eye_m;
#endif
    return vertex;
}

#endif
