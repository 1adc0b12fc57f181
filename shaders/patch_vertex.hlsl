#include "patch_control_point.hlsli"
#include "resources.hlsli"
#include "shared/work_lists.hlsli"

StructuredBuffer<ListedPatch> patch_list;
StructuredBuffer<uint> counters;

ControlPoint main(uint within: SV_VertexID, uint instance: SV_InstanceID) {
    const uint index = instance * batch_size + within;
    ControlPoint control;
    control.place = int4(0, 0, 0, 0);
    control.listed = uint4(0u, 0u, 0u, no_tile);
    if (index < counters[drawn_list + list_length]) {
        const ListedPatch listed = patch_list[index];
        control = control_point(view_tiles[tile_of(listed)], listed);
    }
    return control;
}
