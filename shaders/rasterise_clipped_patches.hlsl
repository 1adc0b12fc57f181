// For the few patches that may cross the near plane or reach far outside the picture. Clipping is kept out of
// the main rasteriser, which it would slow down even where unused.
#include "rasteriser.hlsli"

static const int plane_count = 5;
static const int max_corners = 3 + plane_count;

groupshared float3 vertices[patch_vertices];

// Not negative inside the near plane, or inside one of the four sides of the guard band.
float inside_by(float3 clip, int plane) {
    precise float2 subpixels = clip.xy * geometry.subpixels_per_ndc;
    const float across = plane < 3 ? subpixels.x : subpixels.y;
    precise float from_side = clip.z * guard_subpixels + ((plane & 1) != 0 ? across : -across);
    precise float from_near = clip.z - geometry.near_m;
    return plane == 0 ? from_near : from_side;
}

// The ends come in this order from both triangles that share an edge, so both get the same bits.
float3 cut_edge(float3 inside, float3 outside, int plane) {
    precise float span = inside_by(inside, plane) - inside_by(outside, plane);
    precise float3 cut =
        inside * (-inside_by(outside, plane) / span) + outside * (inside_by(inside, plane) / span);
    return cut;
}

void clip_and_draw(int3 at) {
    float3 corners[max_corners];
    corners[0] = vertices[at.x];
    corners[1] = vertices[at.y];
    corners[2] = vertices[at.z];
    int count = 3;
    for (int plane = 0; plane < plane_count; ++plane) {
        float3 kept[max_corners];
        int kept_count = 0;
        for (int corner = 0; corner < count; ++corner) {
            const float3 here = corners[corner];
            const float3 next = corners[corner + 1 < count ? corner + 1 : 0];
            const bool inside = inside_by(here, plane) >= 0.0f;
            if (inside && kept_count < max_corners) kept[kept_count++] = here;
            if (inside != (inside_by(next, plane) >= 0.0f) && kept_count < max_corners)
                kept[kept_count++] = cut_edge(inside ? here : next, inside ? next : here, plane);
        }
        corners = kept;
        count = kept_count;
    }
    for (int last = 2; last < count; ++last)
        draw_triangle(to_screen(geometry, corners[0]), to_screen(geometry, corners[last - 1]),
                      to_screen(geometry, corners[last]), thread_budget_px);
}

[numthreads(TALUS_PATCH_CELLS, TALUS_PATCH_CELLS, 2)]
void main(uint3 group: SV_GroupID, uint3 cell: SV_GroupThreadID, uint thread: SV_GroupIndex) {
    const uint index = group.y * batch_size + group.x;
    const bool listed = index < counters[slow_path_list + list_length];
    if (listed && int(thread) < patch_vertices) {
        const ListedPatch patch = patch_list[counters[counter_capacity] - 1u - index];
        vertices[thread] = clip_vertex(frame_of(view_tiles[tile_of(patch)]), patch, corner_of(int(thread)));
    }
    GroupMemoryBarrierWithGroupSync();
    if (listed) clip_and_draw(triangle_vertices(int2(cell.xy), int(cell.z), patch_side_vertices));
}
