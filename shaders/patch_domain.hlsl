#include "ground_vertex.hlsli"
#include "patch_control_point.hlsli"
#include "shared/patch.hlsli"

[domain("quad")]
GroundVertex main(PatchFactors factors, float2 uv: SV_DomainLocation,
                  const OutputPatch<ControlPoint, 1> control) {
    const TileFrame tile = frame_in(control[0]);
    const ListedPatch listed = listed_in(control[0]);
    const int2 corner = int2(uv * float(cells_of(listed)) + 0.5f);
    return ground_vertex(listed_vertex(tile, listed, corner), level_of(tile, listed));
}
