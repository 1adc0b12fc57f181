// The corners come with their control points and factors, so this only hands them to the tessellator.
#include "model_control_point.hlsli"
#include "partitioning.hlsli"

TriangleFactors triangle_factors(InputPatch<ModelControlPoint, 3> corners) {
    return factors_of(corners[0], corners[1], corners[2]);
}

[domain("tri")]
[partitioning(TALUS_PARTITIONING)]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("triangle_factors")]
[maxtessfactor(64.0)]
ModelControlPoint main(InputPatch<ModelControlPoint, 3> corners, uint index: SV_OutputControlPointID) {
    return corners[index];
}
