// An instance is a batch of sheer patches, with three vertices for each triangle. Both hardware paths use it,
// because a domain shader cannot know which triangle its vertex is for.
#include "ground_vertex.hlsli"
#include "shared/work_lists.hlsli"
#include "sheer_triangle.hlsli"

StructuredBuffer<ListedPatch> patch_list;
StructuredBuffer<uint> counters;

SheerTriangle main(uint vertex: SV_VertexID, uint instance: SV_InstanceID) {
    const int within = int(vertex / 3u) % patch_triangles;
    const uint index = instance * batch_size + vertex / uint(3 * patch_triangles);
    const uint last = counters[slow_path_list + list_length] - 1u;
    const ListedPatch listed = patch_list[counters[counter_capacity] - 1u - min(index, last)];
    const ViewTile tile = view_tiles[tile_of(listed)];
    const int2 cell = int2(within / 2 % patch_cells, within / 2 / patch_cells);
    // The patches that only fill up the last instance shrink to a point.
    const int3 at = triangle_vertices(cell, within % 2, patch_side_vertices) * (index <= last ? 1 : 0);

    SheerTriangle sheer;
    sheer.a = listed_vertex(frame_of(tile), listed, corner_of(at.x));
    sheer.b = listed_vertex(frame_of(tile), listed, corner_of(at.y));
    sheer.c = listed_vertex(frame_of(tile), listed, corner_of(at.z));
    const float3 corner = vertex % 3u == 0u ? sheer.a : (vertex % 3u == 1u ? sheer.b : sheer.c);
    const GroundVertex ground = ground_vertex(corner, level_of(frame_of(tile), listed));
    sheer.position = ground.clip;
#ifdef TALUS_OVERLAY
    sheer.level = ground.level;
#endif
    return sheer;
}
