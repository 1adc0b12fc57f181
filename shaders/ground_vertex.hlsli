// What the hardware paths hand to the rasteriser. With TALUS_FORWARD it also has what shading needs, and with
// TALUS_OVERLAY what the views of detail need.
#ifndef TALUS_GROUND_VERTEX
#define TALUS_GROUND_VERTEX

#include "resources.hlsli"

#ifdef TALUS_OVERLAY
#define TALUS_FORWARD
#endif

struct GroundVertex {
    float4 clip : SV_Position;
#ifdef TALUS_FORWARD
    // At the centroid, because a pixel's centre may be far outside a thin triangle that covers one sample.
    centroid float3 from_eye_m : FROM_EYE;
#endif
#ifdef TALUS_OVERLAY
    // The level whose samples are as far apart as the vertices: as it is, and as a morph makes it look.
    float2 level : LEVEL;
#endif
};

float2 level_of(TileFrame tile, ListedPatch listed) {
    const float morph_factor = float(listed.morph_factors & full_morph) / float(full_morph);
    return float(tile.level) + (is_halved(listed) ? float2(1.0f, 1.0f) : float2(0.0f, morph_factor));
}

float4 caster_position(float3 from_eye_m) {
    precise float3 clip = clip_position(geometry, from_eye_m).xyw + geometry.clip_at_eye;
    precise float z = dot(rasteriser.caster_z, float4(from_eye_m, 1.0f));
    // A mountain before a sun's near plane must still cast its shadow.
    return float4(clip.xy, any(geometry.clip_w != 0.0f) ? z : clamp(z, 0.0f, clip.z), clip.z);
}

GroundVertex ground_vertex(float3 from_eye_m, float2 level) {
    GroundVertex vertex;
    vertex.clip = snap_to_subpixels(geometry, clip_position(geometry, from_eye_m));
#ifdef TALUS_OVERLAY
    vertex.clip.z *= overlay_depth_scale;
    vertex.level = level;
#endif
#ifdef TALUS_FORWARD
    vertex.clip.z = host_z(vertex.clip.z * rasteriser.host_depth_scale, vertex.clip.w);
    vertex.from_eye_m = from_eye_m;
    if (casts != 0) vertex.clip = caster_position(from_eye_m);
#endif
    return vertex;
}

#endif
