// A group for each patch that needs no clipping, and a thread for each of its cells.
#include "rasteriser.hlsli"

groupshared ScreenVertex vertices[patch_vertices];

[numthreads(patch_cells, patch_cells, 1)]
void main(uint3 group : SV_GroupID, uint3 cell : SV_GroupThreadID, uint thread : SV_GroupIndex) {
    const uint index = group.y * batch_size + group.x;
    const bool listed = index < counters[drawn_list + list_length];
    for (int vertex = int(thread); listed && vertex < patch_vertices; vertex += patch_cells * patch_cells)
        vertices[vertex] = to_screen(geometry, clip_vertex(patch_list[index], vertex));
    GroupMemoryBarrierWithGroupSync();

    for (int which = 0; listed && which < 2; ++which) {
        const int3 at = triangle_vertices(int2(cell.xy), which);
        draw_triangle(vertices[at.x], vertices[at.y], vertices[at.z]);
    }
}
