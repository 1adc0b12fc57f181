#include "patch_control_point.hlsli"
#include "resources.hlsli"
#include "shared/work_lists.hlsli"

StructuredBuffer<ListedPatch> patch_list : register(t2);
StructuredBuffer<uint> counters : register(t3);

ControlPoint main(uint within: SV_VertexID, uint instance: SV_InstanceID) {
    const uint index = instance * batch_size + within;
    ControlPoint control;
    control.place = int4(0, 0, 0, 0);
    control.rest = int4(0, -1, 0, 0);
    if (index < counters[drawn_list + list_length]) {
        const ListedPatch listed = patch_list[index];
        const ViewTile tile = view_tiles[tile_of(listed)];
        control.place = int4(tile.origin, tile.first_fine);
        control.rest = int4(tile.level, int(tile.slot), int(listed.bits), asint(listed.rim_depth_m));
    }
    return control;
}
