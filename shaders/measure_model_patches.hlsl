// Finds each patch's edge factors and whether it is in view, and counts triangles for each step of the
// budget.
#define TALUS_WRITES
#include "model_resources.hlsli"

// A group adds up its own first: all patches of a frame change the same hundred counts.
groupshared uint changes[last_factor_step + 1u];

float texels_along(uint from, uint to) {
    return texels_between(draw.displacement, model_vertices[from], model_vertices[to]);
}

void measure(ModelInstance instance, uint patch) {
    float3 edges = float3(1.0f, 1.0f, 1.0f);
    Box box = { float3(1e30f, 1e30f, 1e30f), float3(-1e30f, -1e30f, -1e30f) };
    float longest_m = 0.0f;
    [loop]
    for (uint side = 0u; side < 3u; ++side) {
        const ModelCorner corner = model_corners[3u * patch + side];
        const float3 from = posed_vertices[instance.first_vertex + corner.lead_from].position;
        const float3 to = posed_vertices[instance.first_vertex + corner.lead_to].position;
        float texels = 0.0f;
        if (instance.rules.rule == rule_texels)
            texels = max(texels_along(corner.lead_from, corner.lead_to),
                         texels_along(corner.other_from, corner.other_to));
        edges = float3(edges.yz, model_edge_factor(instance.rules, from, to, texels));
        box.low = min(box.low, from);
        box.high = max(box.high, from);
        longest_m = max(longest_m, distance(from, to));
    }
    const float reach_m = instance.reach_m + greatest_bulge(instance.shape) * longest_m;
    box.low -= reach_m;
    box.high += reach_m;
    const bool is_seen = (instance.passes & seen_in_view) != 0u && in_frustum(geometry, box);
    patch_factors[instance.first_patch + patch] = float4(edges, is_seen ? 1.0f : 0.0f);

    const uint last_step = draw.max_triangles != 0xffffffffu ? last_factor_step : 0u;
    uint before = 0u;
    for (uint step = 0u; is_seen && step <= last_step; ++step) {
        const uint triangles =
            ring_triangle_count(instance.rules.spacing, triangle_levels(instance.rules, edges, step));
        if (triangles != before) InterlockedAdd(changes[step], triangles - before);
        before = triangles;
    }
}

[numthreads(TALUS_MODEL_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID, uint within: SV_GroupIndex) {
    for (uint step = within; step <= last_factor_step; step += model_group_size) changes[step] = 0u;
    GroupMemoryBarrierWithGroupSync();
    if (thread.x < draw.count) measure(instances[draw.first_instance + thread.y], thread.x);
    GroupMemoryBarrierWithGroupSync();
    for (uint again = within; again <= last_factor_step; again += model_group_size)
        if (changes[again] != 0u) InterlockedAdd(model_counters[counter_count + again], changes[again]);
}
