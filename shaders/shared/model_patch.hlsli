// A triangle as a cubic patch. Flat and Phong patches are cubic ones too, so one formula serves all three.
//
// Two patches must give the same bits along their edge, though they run along it in opposite directions. So
// every sum is `precise`, and ordered so that on an edge it comes to x + y from one side and y + x from the
// other, plus terms that are exactly 0.
#ifndef TALUS_SHARED_MODEL_PATCH
#define TALUS_SHARED_MODEL_PATCH

#include "shared/model.hlsli"
#include "shared/model_displacement.hlsli"

TALUS_SHARED_BEGIN

// As `PatchShape`.
TALUS_CONSTANT uint shape_flat = 0u;
TALUS_CONSTANT uint shape_phong = 1u;
TALUS_CONSTANT uint shape_pn = 2u;

// A corner, and the edge from it to the next.
struct PatchCorner {
    float3 position;
    float3 leaving;  // The edge's control points, from its two ends.
    float3 arriving;
    float3 direction;
    float3 across;
    float3 source;  // As `displacement_at` takes it.
    float2 leader_uv;
    float4 edge_uvs;  // From, and to.
};

// The part of a vector that lies in the tangent planes of both sides of an edge. At a hard edge that is
// along the crease, so a box stays a box and a cylinder's rim becomes a circle.
inline float3 along_both_sides(float3 v, float3 lead_normal, float3 other_normal) {
    TALUS_PRECISE float3 rest = v;
    for (int turn = 0; turn < 4; ++turn) {
        const float3 n = turn % 2 == 0 ? other_normal : lead_normal;
        rest -= n * (rest.x * n.x + rest.y * n.y + rest.z * n.z);
    }
    return rest;
}

// From one end of an edge to the control point beside it. `own` and `other` are the edge as it leaves this
// end and as it arrives at the other, in their tangent planes.
inline float3 control_step(uint shape, float3 edge, float3 own, float3 other) {
    TALUS_PRECISE float3 step = edge;
    if (shape == shape_phong) step = edge + (own - other) * 0.75f;
    // The textbook's step is the projection itself, which falls short on a coarse mesh: an icosahedron's
    // radius is 5% out with it, and half of that with the edge's own length.
    if (shape == shape_pn)
        step = own * sqrt(min(squared_length(edge) / max(squared_length(own), 1e-30f), 2.25f));
    TALUS_PRECISE float3 third = step * (1.0f / 3.0f);
    return third;
}

// No point of a patch is further from its flat triangle than this share of its longest edge.
inline float greatest_bulge(uint shape) {
    return shape == shape_flat ? 0.0f : 0.5f;
}

// The ends of an edge on its two sides.
struct PosedEdge {
    PosedVertex lead_from;
    PosedVertex lead_to;
    float3 other_from_normal;
    float3 other_to_normal;
};

inline PatchCorner patch_corner(uint shape, TALUS_IN(PosedEdge) edge, float3 source, float2 leader_uv,
                                float4 edge_uvs) {
    TALUS_PRECISE float3 span = edge.lead_to.position - edge.lead_from.position;
    const float3 leaves = along_both_sides(span, edge.lead_from.normal, edge.other_from_normal);
    const float3 arrives = along_both_sides(span, edge.lead_to.normal, edge.other_to_normal);
    TALUS_PRECISE float3 leaving = edge.lead_from.position + control_step(shape, span, leaves, arrives);
    TALUS_PRECISE float3 arriving = edge.lead_to.position - control_step(shape, span, arrives, leaves);
    PatchCorner corner;
    corner.position = edge.lead_from.position;
    corner.leaving = leaving;
    corner.arriving = arriving;
    corner.direction = edge.lead_from.direction;
    corner.across = float3(edge.lead_from.across_x, edge.lead_from.across_y, edge.lead_from.across_z);
    corner.source = source;
    corner.leader_uv = leader_uv;
    corner.edge_uvs = edge_uvs;
    return corner;
}

inline float3 blend(float3 a, float3 b, float3 c, float3 weights) {
    TALUS_PRECISE float3 sum = a * weights.x + b * weights.y + c * weights.z;
    return sum;
}

inline float3 edge_term(TALUS_IN(PatchCorner) corner, float from, float to) {
    TALUS_PRECISE float3 term = (corner.leaving * from + corner.arriving * to) * (3.0f * (from * to));
    return term;
}

inline float3 centre_control(TALUS_IN(PatchCorner) a, TALUS_IN(PatchCorner) b, TALUS_IN(PatchCorner) c) {
    return (a.leaving + a.arriving + b.leaving + b.arriving + c.leaving + c.arriving) * 0.25f -
           (a.position + b.position + c.position) * (1.0f / 6.0f);
}

// `at` is barycentric.
inline float3 curved_point(TALUS_IN(PatchCorner) a, TALUS_IN(PatchCorner) b, TALUS_IN(PatchCorner) c,
                           float3 at) {
    TALUS_PRECISE float3 cubes = at * at * at;
    TALUS_PRECISE float3 sum =
        blend(a.position, b.position, c.position, cubes) +
        (edge_term(a, at.x, at.y) + edge_term(b, at.y, at.z) + edge_term(c, at.z, at.x)) +
        centre_control(a, b, c) * (6.0f * at.x * at.y * at.z);
    return sum;
}

// The two sides of a seam have UVs of their own, and would be displaced apart. So one side's count on the
// edge itself, and one vertex's at each corner.
inline float3 displacement_source(int kind, TALUS_IN(PatchCorner) a, TALUS_IN(PatchCorner) b,
                                  TALUS_IN(PatchCorner) c, float3 at) {
    const float3 own = blend(a.source, b.source, c.source, at);
    if (kind == displace_noise || min(at.x, min(at.y, at.z)) > 0.0f) return own;
    float4 ends = a.edge_uvs;
    float2 weights = float2(at.x, at.y);
    if (at.x == 0.0f) {
        ends = b.edge_uvs;
        weights = float2(at.y, at.z);
    } else if (at.y == 0.0f) {
        ends = c.edge_uvs;
        weights = float2(at.z, at.x);
    }
    TALUS_PRECISE float2 uv = float2(ends.x, ends.y) * weights.x + float2(ends.z, ends.w) * weights.y;
    if (at.x == 1.0f) uv = a.leader_uv;
    if (at.y == 1.0f) uv = b.leader_uv;
    if (at.z == 1.0f) uv = c.leader_uv;
    return float3(uv, 0.0f);
}

// From what `displacement_at` gives to a vector among the posed axes.
inline float3 along_axes(int kind, float3 moved, float3 direction, float3 across) {
    TALUS_PRECISE float3 sum = direction * moved.x;
    if (kind == displace_vector) {
        TALUS_PRECISE float3 third = float3(direction.y * across.z - direction.z * across.y,
                                            direction.z * across.x - direction.x * across.z,
                                            direction.x * across.y - direction.y * across.x);
        sum += across * moved.y + third * moved.z;
    }
    return sum;
}

// What is added to the curved point. `scale_m` is the instance's scale times that of its displacement.
inline float3 patch_offset(TALUS_IN(ModelDisplacement) how, TALUS_IN(DisplacementMap) map, float scale_m,
                           TALUS_IN(PatchCorner) a, TALUS_IN(PatchCorner) b, TALUS_IN(PatchCorner) c,
                           float3 at) {
    if (how.kind == displace_none) return float3(0.0f, 0.0f, 0.0f);
    TALUS_PRECISE float3 moved =
        displacement_at(how, map, displacement_source(how.kind, a, b, c, at)) * scale_m;
    return along_axes(how.kind, moved, unit(blend(a.direction, b.direction, c.direction, at)),
                      unit(blend(a.across, b.across, c.across, at)));
}

TALUS_SHARED_END
#endif
