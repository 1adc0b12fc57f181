// The hull shader of the factor rules, for the spacing that TALUS_PARTITIONING names.
#include "factor_patch.hlsli"
#include "patch_control_point.hlsli"

PatchFactors patch_factors(InputPatch<ControlPoint, 1> control) {
    const float4 edges = edge_factors(frame_in(control[0]), factor_patch_in(control[0].listed.x));
    const PatchLevels levels = patch_levels(factor_rules, edges, control[0].listed.y);
    PatchFactors factors;
    factors.edges[0] = levels.edges.x;
    factors.edges[1] = levels.edges.y;
    factors.edges[2] = levels.edges.z;
    factors.edges[3] = levels.edges.w;
    factors.inside[0] = factors.inside[1] = levels.inside;
    return factors;
}

[domain("quad")]
[partitioning(TALUS_PARTITIONING)]
[outputtopology("triangle_cw")]
[outputcontrolpoints(1)]
[patchconstantfunc("patch_factors")]
[maxtessfactor(64.0)]
ControlPoint main(InputPatch<ControlPoint, 1> control, uint index: SV_OutputControlPointID) {
    return control[index];
}
