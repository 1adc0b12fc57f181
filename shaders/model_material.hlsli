// A model's pixel, before it is lit.
#ifndef TALUS_MODEL_MATERIAL
#define TALUS_MODEL_MATERIAL

#include "model_control_point.hlsli"

Texture2D<float4> model_albedo;
Texture2D<float4> model_normals;
SamplerState model_sampler;
SamplerState displacement_sampler;

float4 model_color(ModelPixel pixel) {
    float4 color = draw.color * model_albedo.Sample(model_sampler, pixel.uv);
    if (vertex_colored != 0) color *= pixel.color;
    return color;
}

#ifdef TALUS_LIT
// The map's change over a pixel's step. It is taken over at least a texel, or the texels would show.
float3 mapped_change(float2 uv, float2 step_uv) {
    const float2 size = float2(draw.displacement.size_px);
    const float steps = max(rsqrt(dot(step_uv * size, step_uv * size) + 1e-12f), 1.0f);
    float4 ends = uv.xyxy + 0.5f * steps * float4(step_uv, -step_uv);
    if (draw.displacement.repeats == 0) ends = clamp(ends, 0.5f / size.xyxy, 1.0f - 0.5f / size.xyxy);
    return (displacement_map.Sample(displacement_sampler, ends.xy) -
            displacement_map.Sample(displacement_sampler, ends.zw))
               .xyz /
           steps;
}

// From the displacement itself and not from the triangles, so it is the same at any factor.
float3 displaced_normal(ModelPixel pixel, float3 normal) {
    if (displaced == displace_none) return normal;
    const float3 step_x = ddx(pixel.source);
    const float3 step_y = ddy(pixel.source);
    float3 change_x = float3(0.0f, 0.0f, 0.0f);
    float3 change_y = change_x;
    if (displaced == displace_noise) {
        const float blur = 2.0f * max(length(step_x), length(step_y));
        const float3 gradient = layered_noise(draw.displacement, pixel.source, blur).xyz;
        change_x.x = dot(gradient, step_x);
        change_y.x = dot(gradient, step_y);
    } else {
        change_x = mapped_change(pixel.source.xy, step_x.xy);
        change_y = mapped_change(pixel.source.xy, step_y.xy);
    }
    const float scale_m = draw.displacement.scale * pixel.direction.w;
    const float3 direction = unit(pixel.direction.xyz);
    const float3 across = unit(pixel.across);
    const float3 flat_x = ddx(pixel.curved_m) - normal * dot(normal, ddx(pixel.curved_m));
    const float3 flat_y = ddy(pixel.curved_m) - normal * dot(normal, ddy(pixel.curved_m));
    const float area = dot(cross(flat_x, flat_y), normal);
    const float3 bent = cross(flat_x + along_axes(displaced, change_x * scale_m, direction, across),
                              flat_y + along_axes(displaced, change_y * scale_m, direction, across));
    return abs(area) > 1e-24f ? unit(bent / area) : normal;
}

Ground model_material(ModelPixel pixel, bool is_front) {
    const float4 color = model_color(pixel);
    float3 normal = displaced_normal(pixel, unit(pixel.normal + 1e-9f));
    if (normal_mapped != 0) {
        const float3 mapped = model_normals.Sample(model_sampler, pixel.uv).xyz * 2.0f - 1.0f;
        const float3 tangent = unit(pixel.tangent.xyz - normal * dot(normal, pixel.tangent.xyz));
        const float3 bitangent = cross(normal, tangent) * (pixel.tangent.w < 0.0f ? -1.0f : 1.0f);
        normal = unit((tangent * mapped.x + bitangent * mapped.y) * draw.normal_scale +
                      normal * max(mapped.z, 0.01f));
    }
    if (holed != 0 && color.a < draw.alpha_cutoff) discard;
    return model_ground(color.rgb, draw.roughness, is_front ? normal : -normal);
}
#endif

#endif
