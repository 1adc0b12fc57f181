#include "ground_vertex.hlsli"
#include "patch_control_point.hlsli"
#include "shared/patch.hlsli"

[domain("quad")]
GroundVertex main(PatchFactors factors, float2 uv: SV_DomainLocation,
                  const OutputPatch<ControlPoint, 1> control) {
    const TileFrame tile = frame_in(control[0]);
    const ListedPatch listed = { control[0].listed.x, control[0].listed.y, asfloat(control[0].listed.z) };
    const int2 corner = int2(uv * float(patch_cells) + 0.5f);
    return ground_vertex(listed_vertex(tile, listed, corner), level_of(tile, listed));
}
