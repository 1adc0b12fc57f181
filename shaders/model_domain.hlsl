#include "model_control_point.hlsli"

// An edge's own on that edge.
float factor_at(TriangleFactors factors, float3 at) {
    if (at.x == 0.0f) return factors.edges[0];
    if (at.y == 0.0f) return factors.edges[1];
    return at.z == 0.0f ? factors.edges[2] : factors.inside;
}

[domain("tri")]
ModelPixel main(TriangleFactors factors, float3 at: SV_DomainLocation,
                const OutputPatch<ModelControlPoint, 3> corners) {
#ifdef TALUS_VKD3D
    // libvkd3d 1.2 cannot read the factors here.
    factors = factors_of(corners[0], corners[1], corners[2]);
#endif
    const PatchCorner a = corner_in(corners[0]);
    const PatchCorner b = corner_in(corners[1]);
    const PatchCorner c = corner_in(corners[2]);
    const float3 curved_m = curved_point(a, b, c, at);
    precise float3 from_eye_m =
        curved_m + patch_offset(own_displacement(), 0, corners[0].arriving.w, a, b, c, at);
    return model_pixel(corners[0], corners[1], corners[2], at, curved_m, from_eye_m, factor_at(factors, at));
}
