// The hull shader of the factor rules.
#include "partitioning.hlsli"
#include "patch_factors.hlsli"

PatchFactors patch_factors(InputPatch<ControlPoint, 1> control) {
    return factors_of(control[0]);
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
