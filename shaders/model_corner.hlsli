// A corner of a model's patch, from the posed vertices.
#ifndef TALUS_MODEL_CORNER
#define TALUS_MODEL_CORNER

#include "model_control_point.hlsli"

// Of the edge that leaves a corner, and of the inside. 0 discards the patch.
float2 corner_factors(ModelInstance instance, uint corner, float length_m) {
    const float4 measured = patch_factors[instance.first_patch + corner / 3u];
    const float4 levels = triangle_levels(instance.rules, measured.xyz, model_counters[counter_step]);
    const float2 factors = float2(levels[corner % 3u], levels.w);
    if (casts != casts_into_cascade) return factors * measured.w;
    // To the nearest count that the spacing has, where the tessellator would round up.
    const float rounding = instance.rules.spacing == spacing_integer ? 0.5f : 1.0f;
    const float wanted = max(length_m / instance.shadow_segment_m - rounding, 1.0f);
    return min(factors, float(segments_of(instance.rules.spacing, min(wanted, 64.0f))));
}

float3 displacement_place(ModelDisplacement how, ModelVertex vertex) {
    return how.kind == displace_noise ? vertex.position : float3(vertex.uv, 0.0f);
}

ModelControlPoint control_point(uint index, ModelInstance instance) {
    const ModelCorner corner = model_corners[index];
    const ModelVertex vertex = model_vertices[corner.vertex];
    const PosedVertex posed = posed_vertices[instance.first_vertex + corner.vertex];
    const PosedEdge edge = { posed_vertices[instance.first_vertex + corner.lead_from],
                             posed_vertices[instance.first_vertex + corner.lead_to],
                             posed_vertices[instance.first_vertex + corner.other_from].normal,
                             posed_vertices[instance.first_vertex + corner.other_to].normal };
    const PatchCorner net =
        patch_corner(instance.shape, edge, displacement_place(own_displacement(), vertex),
                     model_vertices[corner.leader].uv,
                     float4(model_vertices[corner.lead_from].uv, model_vertices[corner.lead_to].uv));
    precise float3 span_m = edge.lead_to.position - edge.lead_from.position;
    const float2 factors = corner_factors(instance, index, sqrt(squared_length(span_m)));

    ModelControlPoint control;
    control.position = float4(net.position, factors.x);
    control.leaving = float4(net.leaving, factors.y);
    control.arriving = float4(net.arriving, instance.displacement_m);
    control.direction = net.direction;
    control.across = net.across;
    control.source = net.source;
    control.uvs = float4(vertex.uv, net.leader_uv);
    control.edge_uvs = net.edge_uvs;
#ifndef TALUS_CASTER
    control.color = unpack_color(vertex.color);
#endif
#ifdef TALUS_LIT
    control.normal = posed.normal;
    control.tangent = float4(posed.tangent, posed.handedness);
#endif
    return control;
}

ModelControlPoint drawn_corner(uint vertex, uint instance) {
    return control_point(draw.first_corner + vertex, instances[draw.first_instance + instance]);
}

#endif
