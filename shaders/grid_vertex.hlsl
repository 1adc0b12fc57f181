// An instance is a batch of patches, whose triangles come from one index buffer. The indices of halved
// patches count on from where the others end.
#include "ground_vertex.hlsli"
#include "shared/work_lists.hlsli"

StructuredBuffer<ListedPatch> patch_list;
StructuredBuffer<uint> counters;

GroundVertex main(uint vertex: SV_VertexID, uint instance: SV_InstanceID) {
    const bool is_apart = vertex >= batch_size * patch_vertices;
    const uint index = instance * batch_size + vertex / patch_vertices % batch_size;
    const uint last = counters[(is_apart ? halved_list : drawn_list) + list_length] - 1u;
    const ListedPatch listed = patch_list[uint(is_apart) * counters[counter_capacity] + min(index, last)];
    const ViewTile tile = view_tiles[tile_of(listed)];
    // The patches that only fill up the last instance shrink to a point.
    const int2 corner = corner_of(index <= last ? int(vertex % patch_vertices) : 0);
    return ground_vertex(listed_vertex(frame_of(tile), listed, corner), level_of(frame_of(tile), listed));
}
