#include "patch_control_point.hlsli"
#include "resources.hlsli"
#include "shared/work_lists.hlsli"

StructuredBuffer<ListedPatch> patch_list;
StructuredBuffer<uint> counters;

ControlPoint main(uint instance: SV_InstanceID) {
    const ListedPatch listed = patch_list[instance];
    ControlPoint control = control_point(view_tiles[tile_of(listed)], listed);
    control.listed.y = counters[counter_step];  // These patches have no geomorph factors.
    return control;
}
