// How the compute passes add to the lists of shared/work_lists.hlsli.
#ifndef TALUS_WORK_LISTS
#define TALUS_WORK_LISTS

#include "resources.hlsli"
#include "shared/sheer.hlsli"
#include "shared/work_lists.hlsli"

RWStructuredBuffer<ListedPatch> patch_list;
RWStructuredBuffer<uint> counters;

// The index of a new entry, which is `capacity` or more if there is no room.
uint claim_entry(uint list, uint capacity) {
    uint index;
    InterlockedAdd(counters[list + list_length], 1u, index);
    if (index % batch_size == 0u && index < capacity) InterlockedAdd(counters[list + list_batches], 1u);
    return index;
}

// From a step of the budget on. Sums wrap around, so a change may be negative.
void change_triangles(uint step, uint change) {
    InterlockedAdd(counters[counter_count + step], change);
}

// Along the view axis.
float nearest_m(Box box) {
    const float3 nearest = min(box.low * geometry.clip_w, box.high * geometry.clip_w);
    return nearest.x + nearest.y + nearest.z;
}

// With room to spare, so that no vertex of a patch that is not clipped could round to outside.
bool may_need_clipping(Box box) {
    const float3 guard = geometry.clip_w * (0.9f * guard_subpixels);
    const float3 x = geometry.clip_x * geometry.subpixels_per_ndc.x;
    const float3 y = geometry.clip_y * geometry.subpixels_per_ndc.y;
    return nearest_m(box) < 2.0f * geometry.near_m || reaches_plane(box, x - guard, 0.0f) ||
           reaches_plane(box, -x - guard, 0.0f) || reaches_plane(box, y - guard, 0.0f) ||
           reaches_plane(box, -y - guard, 0.0f);
}

bool needs_slow_path(Box box) {
    if (rasteriser.slow_path == slow_path_always) return true;
    if (rasteriser.slow_path == slow_path_if_clipped) return may_need_clipping(box);
    const float3 size_m = box.high - box.low;
    const bool sheer = size_m.y > sheer_slope * min(size_m.x, size_m.z);
    const bool near = nearest_m(box) < 1.01f * geometry.near_m * rasteriser.host_depth_scale;
    if (rasteriser.slow_path == slow_path_if_sheer_or_near) return sheer || near;
    return rasteriser.slow_path == slow_path_if_sheer && sheer;
}

void add_to_list(ListedPatch listed, bool slow_path) {
    const uint capacity = counters[counter_capacity];
    if (is_halved(listed)) InterlockedAdd(counters[counter_halved], 1u);
    if (slow_path) {
        patch_list[capacity - 1u - claim_entry(slow_path_list, capacity)] = listed;
    } else if (is_halved(listed) && counters[halved_list] != 0u) {
        patch_list[capacity + claim_entry(halved_list, capacity)] = listed;
    } else {
        patch_list[claim_entry(drawn_list, capacity)] = listed;
    }
}

void list_for_drawing(ListedPatch listed, Box box) {
    add_to_list(listed, needs_slow_path(box));
}

#endif
