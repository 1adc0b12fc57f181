#include "ground_vertex.hlsli"
#include "patch_control_point.hlsli"
#include "shared/patch.hlsli"

[domain("quad")]
GroundVertex main(PatchFactors factors, float2 uv: SV_DomainLocation,
                  const OutputPatch<ControlPoint, 1> control) {
    TileFrame tile;
    tile.origin = control[0].place.xy;
    tile.first_fine = control[0].place.zw;
    tile.level = control[0].rest.x;
    tile.slot = uint(control[0].rest.y);
    ListedPatch listed;
    listed.bits = uint(control[0].rest.z);
    listed.rim_depth_m = asfloat(control[0].rest.w);

    const int2 corner = int2(uv * float(patch_cells) + 0.5f);
    return ground_vertex(patch_vertex(geometry, tile, tile.slot, listed, corner));
}
