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
float4 mottling(uint index, float4 large, float noise, float footprint) {
    const float3 mean = layers[index].mean_albedo;
    // A layer with no albedo map stays the plain colour that it was given.
    const float patches = min(mean.r, mean.b) < 0.999f ? saturate(1.5f - 0.2f * footprint) : 0.0f;
    return float4(lerp(1.0f, large.rgb / max(mean, 0.01f), 0.6f) *
                      (1.0f + patches * noise * float3(0.25f, 0.17f, 0.1f)),
                  large.a - layers[index].mean_height);
}

// A pixel's footprint on a map, in repeats.
struct Footprint {
    float2 across;
    float2 down;
    float width_squared;  // As the filter of 8 to 1 takes it.
    float mip_level;      // Of a square of about its area.
};

Footprint footprint_of(float2 across, float2 down) {
    const float length_squared = max(max(dot(across, across), dot(down, down)), 1e-20f);
    const float area = abs(across.x * down.y - across.y * down.x);
    const Footprint footprint = { across, down, max(area * area / length_squared, length_squared / 64.0f),
                                  0.5f * log2(max(area, 0.4f * length_squared)) + shading.layer_top_level };
    return footprint;
}

// Only this is filtered anisotropically. For the other reads too, it makes shading about a fifth slower.
float4 albedo_at(uint index, float2 uv, Footprint footprint) {
    return albedo_maps.SampleGrad(repeating, float3(uv, float(index)), TALUS_ARRAY_GRADIENT(footprint.across),
                                  TALUS_ARRAY_GRADIENT(footprint.down));
}

float4 normal_at(uint index, float2 uv, float mip_level) {
    return normal_maps.SampleLevel(repeating, float3(uv, float(index)), mip_level);
}

// All reads are started before any is used.
LayerSample sample_along(int axis, uint index, Site site, float3 across_m, float3 down_m) {
    const float repeats_per_m = layers[index].repeats_per_m;
    const float2 repeats = project(axis, site.from_eye_m * repeats_per_m + layers[index].eye_in_repeats);
    const Footprint footprint =
        footprint_of(project(axis, across_m) * repeats_per_m, project(axis, down_m) * repeats_per_m);
    const uint flags = layers[index].flags;

    const bool is_mottled =
        shading_cost == cost_full && (flags & layer_shuffled) != 0u && footprint.width_squared < 64.0f;
    float4 large = float4(0.0f, 0.0f, 0.0f, 0.0f);
    float3 noise = float3(0.0f, 0.0f, 0.0f);
    if (is_mottled) {
        noise = value_noise(repeats / 16.0f, shuffle_period / 16);
        const float2 uv = repeats.yx / 8.0f + 0.3f * noise.yz + noise.x;
        large = albedo_maps.SampleLevel(repeating, float3(uv, float(index)), footprint.mip_level - 2.6f);
    }

    // Beyond half a repeat to a pixel, a map is only its mean.
    const bool has_detail = footprint.width_squared < 0.25f;
    Shuffle shuffle = (Shuffle)0;
    if (has_detail) shuffle = shuffle_at(flags, repeats);
    const float2 first = shuffle.blend < 1.0f ? shuffle.first : shuffle.second;
    float4 packed = normal_at(index, first, has_detail ? footprint.mip_level : shading.layer_top_level);
    float4 albedo_height = float4(layers[index].mean_albedo, layers[index].mean_height);
    if (has_detail) albedo_height = albedo_at(index, first, footprint);
    if (shuffle.blend > 0.0f && shuffle.blend < 1.0f) {
        const float4 second = albedo_at(index, shuffle.second, footprint);
        packed = lerp(packed, normal_at(index, shuffle.second, footprint.mip_level), shuffle.blend);
        albedo_height = lerp(albedo_height, second, shuffle.blend);
    }

    if (is_mottled) {
        const float4 mottle = mottling(index, large, noise.x, length(footprint.across + footprint.down));
        albedo_height = float4(albedo_height.rgb * mottle.rgb, albedo_height.a + mottle.a);
    }
    const float2 lean = (packed.ag * 255.0f - 128.0f) / 127.0f;
    const LayerSample own = {
        albedo_height, unproject(axis, float2(-lean.x, lean.y)) * rsqrt(max(1.0f - dot(lean, lean), 0.05f)),
        packed.r
    };
    return own;
}

LayerSample sample_layer(uint index, Site site, float3 axis_shares, float3 across_m, float3 down_m) {
    LayerSample sum = (LayerSample)0;
    for (uint axes =
             uint(axis_shares.x > 0.0f) | uint(axis_shares.y > 0.0f) << 1 | uint(axis_shares.z > 0.0f) << 2;
         axes != 0u; axes &= axes - 1u) {
        const int axis = firstbitlow(axes);
        const float share = axis == 0 ? axis_shares.x : (axis == 1 ? axis_shares.y : axis_shares.z);
        const LayerSample own = sample_along(axis, index, site, across_m, down_m);
        sum.albedo_height += share * own.albedo_height;
        sum.gradient += share * own.gradient;
        sum.roughness += share * own.roughness;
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
