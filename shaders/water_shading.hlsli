// The colour of the water's surface, from its position alone.
#ifndef TALUS_WATER_SHADING
#define TALUS_WATER_SHADING

#include "shading.hlsli"

struct WaterSite {
    float2 rest_m;
    float3 normal;
    float variance;  // Of the slopes that are too fine for the pixel. It widens glints instead of sparkling.
    float crest;
    float rise_m;  // By the waves that the pixel can show.
    float footprint_m;
};

// From -1 to 1, and fading to 0 where a pixel is too wide for it.
float water_noise(float2 place_m, float cell_m, float footprint_m) {
    const float2 cells = float2(place_m.x + place_m.y, place_m.x - place_m.y) / cell_m;
    return value_noise(cells, int(float(pattern_period) * min(broad_pattern_cell_m / cell_m, 1.0f))).x *
           saturate(0.5f * cell_m / footprint_m - 0.5f);
}

WaterSite water_site(float3 from_eye_m) {
    const float depth_m = dot(from_eye_m, geometry.clip_w);
    // The steps from pixel to pixel on level water. Waves tilt it, so it is never seen quite edge-on.
    const float2 run = from_eye_m.xz / min(from_eye_m.y, -0.004f * depth_m);
    const float2 across_m = depth_m * (shading.ray_per_column.xz - run * shading.ray_per_column.y);
    const float2 down_m = depth_m * (shading.ray_per_row.xz - run * shading.ray_per_row.y);
    const float pixel_m = depth_m * shading.metres_per_pixel;

    WaterSite site;
    site.footprint_m = max(length(across_m), length(down_m));
    site.rest_m = from_eye_m.xz;
    if (pixel_m < water.reach_m) site.rest_m = nearer_rest(swell_at(site.rest_m), site.rest_m, site.rest_m);
    const float swell = wave_share(water.bed, 0, site.rest_m);
    // Gusts roughen the water in patches, which also keeps a few waves from looking like a pattern far off.
    const float2 place_m = site.rest_m + shading.eye_in_pattern_m.zw - water.drift_m;
    const float gust = 1.0f + 0.3f * water_noise(place_m, 32.0f, site.footprint_m) +
                       0.3f * water_noise(place_m, 256.0f, 0.25f * site.footprint_m);
    const float ripples = gust * (0.6f + 0.4f * swell);

    WaveSum sum = still_water();
    site.variance = water.swell_variance * swell * swell + water.ripple_variance * ripples * ripples;
    [loop]
    for (int index = 0; index < wave_count; ++index) {
        const Wave wave = waves[index];
        if (wave.wavelength_m <= 3.0f * pixel_m) break;
        const float turns = max(abs(dot(wave.turns_per_m, across_m)), abs(dot(wave.turns_per_m, down_m)));
        const float share = saturate(1.5f - 4.5f * turns) * (index < swell_count ? swell : ripples);
        sum = add_wave(sum, wave, site.rest_m, share);
        site.variance -= 0.5f * (share * wave.steepness) * (share * wave.steepness);
    }
    site.variance = max(site.variance, 0.0f);
    site.normal = wave_normal(sum);
    site.crest = sum.crest * swell;
    site.rise_m = sum.offset_m.y;
    return site;
}

// Beyond the map the sea is deep, and it deepens towards there so that the map's edge does not show.
float depth_near_edge_m(float3 from_eye_m) {
    const float2 cells = (from_eye_m.xz + geometry.eye_rest_m.xz) / geometry.spacing_m +
                         float2(geometry.eye_cell) + float2(geometry.eye_fine) / 65536.0f;
    const float2 inside = min(cells, float2(geometry.last_sample) - cells) / float2(geometry.last_sample);
    const float nearness = saturate(1.0f - 25.0f * min(inside.x, inside.y));
    return water.is_ocean != 0 || nearness == 1.0f ? 4.0f * nearness * nearness / water.fading_per_m : 0.0f;
}

float depth_below_m(float3 from_eye_m) {
    const float distance_m = length(from_eye_m);
    const Foothold hold =
        foothold_at(map_place(from_eye_m), pixel_level(distance_m, shading.slope_texels_per_m));
    const float depth_m =
        from_eye_m.y - height_beside(hold, float2(0.0f, 0.0f)) - displacement_at(map_place(from_eye_m));
    // Water that is well under the land is seen from beyond the map's edge or through a hole, and has no bed.
    const float shore_m = 1.0f + 0.5f * geometry.spacing_m.x + 4.0f * distance_m * shading.metres_per_pixel;
    return max(max(depth_m, -10.0f * (depth_m + shore_m)), 0.0f);
}

// With no depth buffer to read: one step along the ray, to where a level bed would be.
float3 guess_behind(float3 from_eye_m) {
    const float depth_m = depth_below_m(from_eye_m);
    const float3 on_bed_m = from_eye_m * (1.0f + depth_m / max(-from_eye_m.y, 0.05f * length(from_eye_m)));
    const float further_m = depth_below_m(float3(on_bed_m.x, from_eye_m.y, on_bed_m.z));
    return float3(on_bed_m.x, from_eye_m.y - 0.5f * (depth_m + further_m), on_bed_m.z);
}

float foam_cover(WaterSite site, float depth_m) {
    const float2 place_m = site.rest_m + shading.eye_in_pattern_m.xy;
    const float lace = 0.5f * water_noise(place_m, 2.0f, site.footprint_m) +
                       0.45f * water_noise(place_m, 0.5f, site.footprint_m) +
                       0.35f * water_noise(place_m, 0.125f, site.footprint_m);
    const float whitecap = (site.crest - water.breaking_crest) / max(water.crest_spread, 1e-6f);
    // Lines of it run in over the shallows, and the stronger the swell, the further out they start.
    const float shallowness = 1.0f - depth_m / (0.02f + 0.5f * water.reach_m);
    const float wander = water_noise(site.rest_m + shading.eye_in_pattern_m.zw, 16.0f, site.footprint_m);
    const float lines = sin(turn_radians * (water.surf_turns - 2.0f * shallowness + 0.5f * wander)) *
                        saturate(2.0f - site.footprint_m);
    const float surf = 1.3f * shallowness - 0.75f + 0.35f * lines + 0.25f * wander;
    return saturate(water.foam * (max(whitecap, surf) + 0.8f * lace) * 1.2f) * saturate(30.0f * depth_m);
}

// With its colour multiplied by its alpha. `behind_m` is the point that the ray would go on to.
float4 shade_water(float3 from_eye_m, float3 behind_m, out Ground ground) {
    const float distance_m = length(from_eye_m);
    ground = (Ground)0;
    ground.albedo = water.color;
    ground.normal = float3(0.0f, 1.0f, 0.0f);
    ground.layer = layer_of_water;
    if (shown == show_plain || shown == show_error || shown == show_layers)
        return float4(0.1f, 0.2f, 0.35f, 1.0f);
    const WaterSite site = water_site(from_eye_m);
    ground.normal = site.normal;
    ground.roughness = sqrt(sqrt(site.variance));
    if (shown == show_normals) return shade_stored(site.normal * 0.5f + 0.5f);
    if (shown == show_albedo) return float4(ground.albedo, 1.0f);
    if (shown == show_ao) return float4(1.0f, 1.0f, 1.0f, 1.0f);
    const float3 up = float3(0.0f, 1.0f, 0.0f);
    float sun = sun_past_host(from_eye_m, up) * sun_past_models(from_eye_m, up);
    if (shading_cost != cost_low) sun *= sun_over_terrain(from_eye_m);
    if (shown == show_shadow) return shade_stored(sun.xxx);

    const float3 to_eye = -from_eye_m / distance_m;
    const float spread = sqrt(0.5f * site.variance);
    // At a grazing angle the slopes that face the eye hide the others.
    const float3 normal =
        normalize(site.normal + to_eye * max(0.02f + spread - dot(site.normal, to_eye), 0.0f));
    const float seen = saturate(dot(normal, to_eye));
    const float fresnel = 0.02f + 0.98f * pow(1.0001f - seen, 5.0f) / (1.0f + 8.0f * spread * sqrt(spread));
    const float3 mirrored = reflect(-to_eye, normal);
    float3 color = fresnel * sky_at(mirrored, abs(mirrored.y) + 0.5f * spread);

    // Slopes are near enough Gaussian. The sun's own width keeps a mirror's glint finite.
    const float3 halfway = normalize(to_eye + shading.to_sun + 1e-6f);
    const float aligned = max(dot(halfway, normal), 0.05f);
    const float width = site.variance + 2e-4f;
    const float facets = exp((1.0f - 1.0f / (aligned * aligned)) / width) / (width * pow(aligned, 4.0f));
    const float3 glint =
        light.sun * (sun * facets * (0.02f + 0.98f * pow(1.0001f - dot(halfway, to_eye), 5.0f)) /
                     (4.0f * (seen + spread + 0.02f)));

    const float clear =
        (1.0f - fresnel) * passed_through(from_eye_m.y - behind_m.y + depth_near_edge_m(behind_m)).z;
    // The sun shines through a crest.
    const float lift = saturate(site.rise_m / (0.5f * water.reach_m + 1e-6f));
    color += glint + water.color * daylight_on_water(sun) * (1.0f - fresnel - clear) *
                         (1.0f + lift * float3(0.5f, 1.2f, 0.6f));

    const float depth_m = depth_below_m(from_eye_m) + depth_near_edge_m(from_eye_m);
    const float foam = foam_cover(site, depth_m);
    color = lerp(color, 0.75f * daylight_on_water(sun), foam);
    // It is blended after tone mapping, so what is bright must hide what is behind it.
    const float alpha = max(1.0f - clear * (1.0f - foam), saturate(glint.g * light.exposure));
    return through_air(color / alpha, from_eye_m, distance_m) * alpha;
}

#endif
