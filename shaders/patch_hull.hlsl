// Every factor is the same, because only then does a tessellator make a plain grid, whose error can be known
// in advance. Detail comes from the size of the patch, and edges are stitched in the domain shader.
#include "patch_control_point.hlsli"

PatchFactors patch_factors(InputPatch<ControlPoint, 1> control) {
    // A factor of 0 discards the patches that only fill up the last instance.
    const float factor = control[0].listed.w == no_tile ? 0.0f : float(cells_of(listed_in(control[0])));
    PatchFactors factors;
    factors.edges[0] = factors.edges[1] = factors.edges[2] = factors.edges[3] = factor;
    factors.inside[0] = factors.inside[1] = factor;
    return factors;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(1)]
[patchconstantfunc("patch_factors")]
[maxtessfactor(8.0)]
ControlPoint main(InputPatch<ControlPoint, 1> control, uint index: SV_OutputControlPointID) {
    return control[index];
}
