// A corner of a model's patch with the edge that leaves it, and what the rasteriser gets from it.
#ifndef TALUS_MODEL_CONTROL_POINT
#define TALUS_MODEL_CONTROL_POINT

#include "ground_vertex.hlsli"
#include "model_resources.hlsli"
#include "model_surface.hlsli"

// The values of `casts`.
static const int casts_for_host = 1;
static const int casts_into_cascade = 2;

// A shadow needs just positions, with TALUS_CASTER, or also what gives the alpha, with TALUS_CUTOUT.
#if !defined(TALUS_CASTER) && !defined(TALUS_CUTOUT)
#define TALUS_LIT
#endif

// It has all that the domain shader needs, which on lavapipe cannot read storage buffers.
struct ModelControlPoint {
    float4 position : POSITION0;  // In w, the edge's factor.
    float4 leaving : LEAVING;     // In w, the inside factor.
    float4 arriving : ARRIVING;   // In w, the metres for a unit of displacement.
    float3 direction : DIRECTION;
    float3 across : ACROSS;
    float3 source : SOURCE;
    float4 uvs : UVS;  // Its own, and its leader's.
    float4 edge_uvs : EDGE_UVS;
#ifndef TALUS_CASTER
    float4 color : COLOR;
#endif
#ifdef TALUS_LIT
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
#endif
};

struct TriangleFactors {
    float edges[3] : SV_TessFactor;  // Each is across from the corner of its index.
    float inside : SV_InsideTessFactor;
};

TriangleFactors factors_of(ModelControlPoint a, ModelControlPoint b, ModelControlPoint c) {
    TriangleFactors factors;
    factors.edges[0] = b.position.w;
    factors.edges[1] = c.position.w;
    factors.edges[2] = a.position.w;
    factors.inside = max(a.leaving.w, max(b.leaving.w, c.leaving.w));
    return factors;
}

struct ModelPixel {
    float4 clip : SV_Position;
#ifndef TALUS_CASTER
    float2 uv : UV;
    float4 color : COLOR;
#endif
#ifdef TALUS_LIT
    float3 curved_m : CURVED;      // Before displacement.
    float4 direction : DIRECTION;  // In w, the metres for a unit of displacement.
    float3 across : ACROSS;
    float3 source : SOURCE;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
#endif
#ifdef TALUS_FORWARD
    centroid float4 from_eye_m : FROM_EYE;  // In w, the factor's logarithm.
#endif
};

PatchCorner corner_in(ModelControlPoint control) {
    const PatchCorner corner = { control.position.xyz, control.leaving.xyz, control.arriving.xyz,
                                 control.direction,    control.across,      control.source,
                                 control.uvs.zw,       control.edge_uvs };
    return corner;
}

float4 model_position(float3 from_eye_m) {
    if (casts == casts_for_host) return caster_position(from_eye_m);
    if (casts == casts_into_cascade) {
        const float4 at = float4(from_eye_m, 1.0f);
        const ModelCascade cascade = model_cascades[draw.cascade];
        return float4(dot(cascade.x, at), dot(cascade.y, at), saturate(dot(model_shadows.z, at)), 1.0f);
    }
    float4 clip = clip_position(geometry, from_eye_m);
#ifdef TALUS_FORWARD
    clip.z = host_z(clip.z * draw.depth_scale, clip.w);
#endif
    return clip;
}

// What is interpolated plainly, whatever the patch's shape.
ModelPixel model_pixel(ModelControlPoint a, ModelControlPoint b, ModelControlPoint c, float3 at,
                       float3 curved_m, float3 from_eye_m, float factor) {
    ModelPixel pixel;
    pixel.clip = model_position(from_eye_m);
#ifndef TALUS_CASTER
    pixel.uv = a.uvs.xy * at.x + b.uvs.xy * at.y + c.uvs.xy * at.z;
    pixel.color = a.color * at.x + b.color * at.y + c.color * at.z;
#endif
#ifdef TALUS_LIT
    pixel.curved_m = curved_m;
    pixel.direction = float4(blend(a.direction, b.direction, c.direction, at), a.arriving.w);
    pixel.across = blend(a.across, b.across, c.across, at);
    pixel.source = blend(a.source, b.source, c.source, at);
    pixel.normal = blend(a.normal, b.normal, c.normal, at);
    pixel.tangent = a.tangent * at.x + b.tangent * at.y + c.tangent * at.z;
#endif
#ifdef TALUS_FORWARD
    pixel.from_eye_m = float4(from_eye_m, log2(factor));
#endif
    return pixel;
}

#endif
