// The look of ground that is covered by a scene's layers.
#ifndef TALUS_GROUND_LAYERS
#define TALUS_GROUND_LAYERS

#include "decals.hlsli"

Texture2DArray<float4> albedo_maps;  // With the height in alpha.
Texture2DArray<float4> normal_maps;  // Roughness in red; x in alpha and y in green.
SamplerState repeating;

// A weight, with its layer in the low bits: positive floats sort as their bits do.
uint4 insert_ranked(uint4 ranked, float weight, int layer, bool for_label) {
    if (for_label) weight = label_rank(weight, layer);
    const uint key = (asuint(max(weight, 0.0f)) & ~15u) | uint(layer);
    return max(ranked, min(uint4(0xffffffffu, ranked.xyz), key));
}

// The four strongest, in order. `all_brushed` is the sum of what edits have painted.
uint4 rank_layers(Site site, bool for_label, out float all_brushed) {
    float4 paint[layer_capacity / 4];
    float all_paint = 0.0f;
    float4 brushed[layer_capacity / 4];
    all_brushed = 0.0f;
    [unroll]
    for (int plane = 0; plane < layer_capacity / 4; ++plane) {
        paint[plane] = float4(0.0f, 0.0f, 0.0f, 0.0f);
        brushed[plane] = paint[plane];
        if (4 * plane < layer_count) {
            paint[plane] = sample_virtual_texture(control_virtual_texture, plane, site.place,
                                                  site.footprint_m, paint[plane]);
            brushed[plane] = paint_at(plane, site);
            // The world may have been painted under an appearance with more layers.
            all_brushed +=
                dot(brushed[plane], step(float4(1.0f, 2.0f, 3.0f, 4.0f), float(layer_count - 4 * plane)));
        }
        all_paint += dot(paint[plane], float4(1.0f, 1.0f, 1.0f, 1.0f));
    }
    const float slope_degrees = degrees(atan(length(site.normal.xz) / site.normal.y * averaging_loss(site)));
    Weighing weighing = start_weighing(
        layers[0].flags, all_paint, float2(slope_degrees, shading.eye_altitude_m + site.from_eye_m.y),
        raggedness(site.from_eye_m.xz + shading.eye_in_pattern_m.zw, site.footprint_m));
    uint4 ranked = uint4(0u, 0u, 0u, 0u);
    [unroll]
    for (int layer = layer_capacity - 1; layer > 0; --layer) {
        if (layer < layer_count) {
            weighing = weigh_layer(weighing, layers[layer], paint[layer / 4][layer % 4]);
            ranked = insert_ranked(ranked,
                                   under_paint(weighing.weight, brushed[layer / 4][layer % 4], all_brushed),
                                   layer, for_label);
        }
    }
    return insert_ranked(ranked, under_paint(weighing.left, brushed[0].x, all_brushed), 0, for_label);
}

int heaviest_layer(Site site) {
    float all_brushed;
    return int(rank_layers(site, true, all_brushed).x & 15u);
}

// How the point moves over its tangent plane from one pixel to the next.
float3 footprint_edge(Site site, float3 ray_step) {
    const float3 ray = site.from_eye_m / site.distance_m;
    const float facing = min(dot(ray, site.normal), -0.04f);
    return (ray_step - ray * (dot(ray_step, site.normal) / facing)) * dot(site.from_eye_m, geometry.clip_w);
}

// Along y, x or z. On a cliff the top of a map is up.
float2 project(int axis, float3 at) {
    return axis == 0 ? at.xz : float2(axis == 1 ? at.z : at.x, -at.y);
}

float3 unproject(int axis, float2 uv) {
    return axis == 0 ? float3(uv.x, 0.0f, uv.y)
                     : (axis == 1 ? float3(0.0f, -uv.y, uv.x) : float3(uv.x, -uv.y, 0.0f));
}

struct LayerSample {
    float4 albedo_height;
    // Of the bumps' height, in the world's axes. Unlike normals these add up across projections and layers,
    // and need no tangent frame but the ground's own plane.
    float3 gradient;
    float roughness;
};

// Where a map has blurred to its mean, the same map eight times as large and bent by noise still has
// something to show. This gives a factor for the albedo, and a change of the height.
float4 mottling(uint index, float2 repeats, float2 across, float2 down) {
    const float3 noise = value_noise(repeats / 16.0f, shuffle_period / 16);
    const float2 uv = repeats.yx / 8.0f + 0.3f * noise.yz + noise.x;
    const float4 large =
        albedo_maps.SampleGrad(repeating, float3(uv, float(index)), TALUS_ARRAY_GRADIENT(across.yx / 6.0f),
                               TALUS_ARRAY_GRADIENT(down.yx / 6.0f));
    const float3 mean = layers[index].mean_albedo;
    // A layer with no albedo map stays the plain colour that it was given.
    const float patches = min(mean.r, mean.b) < 0.999f ? saturate(1.5f - 0.2f * length(across + down)) : 0.0f;
    return float4(lerp(1.0f, large.rgb / max(mean, 0.01f), 0.6f) *
                      (1.0f + patches * noise.x * float3(0.25f, 0.17f, 0.1f)),
                  large.a - layers[index].mean_height);
}

LayerSample sample_layer(uint index, Site site, float3 axis_shares, float3 across_m, float3 down_m) {
    const float repeats_per_m = layers[index].repeats_per_m;
    const float3 repeats = site.from_eye_m * repeats_per_m + layers[index].eye_in_repeats;
    LayerSample sum = (LayerSample)0;
    for (uint axes =
             uint(axis_shares.x > 0.0f) | uint(axis_shares.y > 0.0f) << 1 | uint(axis_shares.z > 0.0f) << 2;
         axes != 0u; axes &= axes - 1u) {
        const int axis = firstbitlow(axes);
        const float axis_share = axis == 0 ? axis_shares.x : (axis == 1 ? axis_shares.y : axis_shares.z);
        const float2 across = project(axis, across_m) * repeats_per_m;
        const float2 down = project(axis, down_m) * repeats_per_m;
        const uint flags = layers[index].flags;
        const Shuffle shuffle = shuffle_at(flags, project(axis, repeats));
        float4 mottle = float4(1.0f, 1.0f, 1.0f, 0.0f);
        if (shading_cost == cost_full && (flags & layer_shuffled) != 0u)
            mottle = mottling(index, project(axis, repeats), across, down);
        [loop]
        for (int second = shuffle.blend < 1.0f ? 0 : 1; second < (shuffle.blend > 0.0f ? 2 : 1); ++second) {
            const float share = axis_share * (second != 0 ? shuffle.blend : 1.0f - shuffle.blend);
            const float3 uv = float3(second != 0 ? shuffle.second : shuffle.first, float(index));
            const float4 own = albedo_maps.SampleGrad(repeating, uv, TALUS_ARRAY_GRADIENT(across),
                                                      TALUS_ARRAY_GRADIENT(down));
            sum.albedo_height += share * float4(own.rgb * mottle.rgb, own.a + mottle.a);
            const float4 packed = normal_maps.SampleGrad(repeating, uv, TALUS_ARRAY_GRADIENT(across),
                                                         TALUS_ARRAY_GRADIENT(down));
            const float2 lean = (packed.ag * 255.0f - 128.0f) / 127.0f;
            sum.gradient +=
                share * unproject(axis, float2(-lean.x, lean.y)) * rsqrt(max(1.0f - dot(lean, lean), 0.05f));
            sum.roughness += share * packed.r;
        }
    }
    return sum;
}

Ground layered_ground(Site site) {
    float all_brushed;
    uint4 ranked = rank_layers(site, false, all_brushed);
    // Most of the first weight that is left out is taken off the others, so that a layer has all but faded
    // away before it is dropped. What remains keeps equal weights equal.
    float left_out = 0.0f;
    if (shading_cost != cost_full) {
        left_out = 0.9f * asfloat(ranked.z & ~15u);
        ranked.zw = 0u;
    } else if (layer_count > 4) {
        left_out = 0.9f * asfloat(ranked.w & ~15u);
        ranked.w = 0u;
    }
    // Ground is projected along each axis that it is within 55 degrees of facing.
    float3 axis_shares = max(abs(site.normal.yxz) - 0.56f, 0.0f);
    axis_shares /= axis_shares.x + axis_shares.y + axis_shares.z;
    const float3 across_m = footprint_edge(site, shading.ray_per_column);
    const float3 down_m = footprint_edge(site, shading.ray_per_row);

    Ground ground = (Ground)0;
    ground.painted = saturate(all_brushed);
    float3 gradient = float3(0.0f, 0.0f, 0.0f);
    float total = 0.0f;
    float weight = max(asfloat(ranked.x & ~15u) - left_out, 1e-3f);
    [loop]
    while (weight > 5e-4f) {
        const uint index = ranked.x & 15u;
        const LayerSample maps = sample_layer(index, site, axis_shares, across_m, down_m);
        // Against its mean, so that far away, where heights are averaged out, the weights alone decide.
        const float height = maps.albedo_height.a - layers[index].mean_height;
        weight *= exp2(shading.height_sharpness * height);
        ground.albedo += weight * maps.albedo_height.rgb * layers[index].color;
        ground.grain += weight * maps.albedo_height.rgb / max(layers[index].mean_albedo, 0.01f);
        ground.roughness += weight * maps.roughness * layers[index].roughness;
        ground.openness += weight * saturate(1.0f + 1.5f * height);
        gradient += weight * layers[index].normal_strength * maps.gradient;
        total += weight;
        ranked = uint4(ranked.yzw, 0u);
        weight = asfloat(ranked.x & ~15u) - left_out;
    }
    ground.albedo = saturate(ground.albedo / total);
    ground.grain /= total;
    ground.roughness /= total;
    ground.openness /= total;
    ground.normal = normalize(site.normal - (gradient - site.normal * dot(gradient, site.normal)) / total);
    return ground;
}

#endif
