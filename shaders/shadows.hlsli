// The share of the sun that a point of the ground sees.
#ifndef TALUS_SHADOWS
#define TALUS_SHADOWS

#include "ground.hlsli"
#include "shadow_ground.hlsli"

Texture2DArray<float> host_shadow_maps;

float2 texel_in(Cascade cascade, float2 framed_m) {
    return (framed_m - cascade.corner_m) * float2(-1.0f, 1.0f) / cascade.texel_m;
}

// How far a point is within the part of a cascade that may be read, as a fraction of its width.
float depth_in_window(Cascade cascade, float2 framed_m) {
    const float2 off_centre_m = abs(framed_m - cascade.window_m);
    return 0.5f - cascade_margin -
           max(off_centre_m.x, off_centre_m.y) / (cascade.texel_m * float(shadows.side));
}

// Of the way towards the sun that is walked, from a point itself to where the cascade takes over.
static const float4 contact_steps = float4(0.0f, 0.1f, 0.55f, 1.0f);

// At each of those steps. They nearly always lie in one tile, which is then looked up once.
float4 casting_displacements_m(Cascade cascade, Site site, float2 contact_m) {
    const float2 from_disc_m = site.from_eye_m.xz - shadows.disc_m;
    float4 fades;
    [unroll]
    for (int faded = 0; faded < 4; ++faded)
        fades[faded] = disc_fade(cascade, from_disc_m + contact_m * contact_steps[faded]);
    float4 rises_m = float4(0.0f, 0.0f, 0.0f, 0.0f);
    if (displaced == 0 || dot(fades, fades) == 0.0f) return rises_m;

    const float points_per_cell = float(1 << -geometry.displacement_level);
    const float2 past = min(site.place.fraction, 0.99999f) * points_per_cell;
    const int2 lattice = (site.place.cell << -geometry.displacement_level) + int2(past);
    const float2 first = float2(lattice & (tile_cells - 1)) + frac(past);
    const float2 way = contact_m / geometry.spacing_m * points_per_cell;
    if (all(first + way >= 0.0f) && all(first + way < float(tile_cells))) {
        const uint slot = displacement_slot(lattice / tile_cells);
        if (slot == no_tile) return rises_m;
        [unroll]
        for (int step = 0; step < 4; ++step) {
            const float2 at = first + way * contact_steps[step];
            rises_m[step] = rise_in_tile_m(slot, int2(at), frac(at));
        }
    } else {
        [loop]
        for (int left = 0; left < 4; ++left)
            rises_m = float4(
                rises_m.yzw,
                displacement_at(map_place((site.from_eye_m.xz + contact_m * contact_steps[left]).xyy)));
    }
    return fades * rises_m;
}

// Past ground that is `distance_m` away, and `above_m` over the line to the sun's lower edge. That height
// changes by `blur_m` across the pixel, which keeps the shadow's edge from being jagged.
float sun_past(float above_m, float distance_m, float blur_m) {
    const float penumbra_m = distance_m * shadows.tangent_span;
    return saturate(0.5f - (above_m - 0.5f * penumbra_m) / (penumbra_m + blur_m));
}

// A cascade is too coarse for the ground beside a point to be told from the point itself, so the first
// stretch towards the sun is walked on finer heights.
float sun_in_cascade(int index, Site site, int pixels_level) {
    const float2 from_eye_m = site.from_eye_m.xz;
    const Cascade cascade = cascades[index];
    const float contact_m = contact_texels * cascade.texel_m;
    const Foothold fine = foothold_at(site.place, max(pixels_level, cascade.level - 1));
    const float4 rises_m = casting_displacements_m(cascade, site, light.sunwards * contact_m);
    const float ground_m = height_beside(fine, float2(0.0f, 0.0f)) + rises_m.x;
    // How fast a ray to the sun leaves the ground.
    const float climb =
        max(shadows.lower_tangent + dot(site.normal.xz, light.sunwards) / site.normal.y, 0.0f);
    float sun = 1.0f;
    [unroll]
    for (int step = 1; step < 4; ++step) {
        const float away_m = contact_m * contact_steps[step];
        const float2 step_m = light.sunwards * away_m;
        const float beside_m = height_beside(fine, step_m) + rises_m[step];
        sun = min(sun, sun_past(beside_m - ground_m - away_m * shadows.lower_tangent, away_m,
                                min(site.footprint_m, 1.5f * away_m) * climb));
    }
    const float2 texel = texel_in(cascade, sun_frame(from_eye_m));
    const float blur_m = min(1.5f * site.footprint_m, contact_m) * climb;
    // From within the cascade, and from beyond it.
    [unroll]
    for (int part = 0; part < 2; ++part) {
        const float column = part == 0 ? texel.x - contact_texels : 0.0f;
        const float away_m = (texel.x - column) * cascade.texel_m;
        const float2 shadow_m = shadow_in(cascade, float2(column, texel.y));
        sun = min(sun, sun_past(shadows.floor_m + shadow_m.x - ground_m - away_m * shadows.lower_tangent,
                                shadow_m.y + away_m, blur_m));
    }
    return sun;
}

float sun_past_terrain(Site site) {
    const float distance_m = site.distance_m;
    const float2 framed_m = sun_frame(site.from_eye_m.xz);
    const int pixels_level = pixel_level(distance_m, shadows.texels_per_m);
    const int last = shadows.cascade_count - 1;
    float sun = 0.0f;
    float left = 1.0f;
    // None whose texels are under half a pixel.
    const float finest = log2(distance_m * shading.metres_per_pixel / cascades[0].texel_m);
    [loop]
    for (int index = clamp(int(finest), 0, max(last, 0)); index <= last && left > 0.0f; ++index) {
        const float inside = depth_in_window(cascades[index], framed_m) / cascade_band;
        const float share = index == last ? left : left * saturate(inside);
        if (share > 0.0f) sun += share * sun_in_cascade(index, site, pixels_level);
        left -= share;
    }
    return sun + left;
}

// For a point that is not on the ground, and so has none beside it to walk on.
float sun_over_terrain(float3 from_eye_m) {
    const float2 framed_m = sun_frame(from_eye_m.xz);
    const float side = float(shadows.side);
    int index = max(shadows.cascade_count - 1, 0);
    [loop]
    for (int finer = index - 1; finer >= 0; --finer)
        if (depth_in_window(cascades[finer], framed_m) > 0.0f) index = finer;
    const float2 texel = texel_in(cascades[index], framed_m);
    if (shadows.cascade_count == 0 || any(texel < 0.0f) || texel.y > side) return 1.0f;
    float sun = 1.0f;
    // From within the cascade, and from beyond it. Past the map, a shadow goes on from the last column.
    [unroll]
    for (int part = 0; part < 2; ++part) {
        const float column = part == 0 ? min(texel.x - contact_texels, side - 1.0f) : 0.0f;
        const float away_m = (texel.x - column) * cascades[index].texel_m;
        const float2 shadow_m = shadow_in(cascades[index], float2(column, texel.y));
        sun = min(sun, sun_past(shadows.floor_m + shadow_m.x - from_eye_m.y - away_m * shadows.lower_tangent,
                                shadow_m.y + away_m, cascades[index].texel_m * abs(shadows.lower_tangent)));
    }
    return sun;
}

// Over the four nearest texels.
float sun_in_host_map(int map, float2 texel, float depth) {
    const int4 first = int4(int2(texel), map, 0);
    const float4 depths = float4(
        host_shadow_maps.Load(first), host_shadow_maps.Load(first + int4(1, 0, 0, 0)),
        host_shadow_maps.Load(first + int4(0, 1, 0, 0)), host_shadow_maps.Load(first + int4(1, 1, 0, 0)));
    const float4 lit = step(0.0f, (saturate(depth) - depths) * host_shadows.towards_sun);
    const float2 rows = lerp(lit.xz, lit.yw, frac(texel.x));
    return lerp(rows.x, rows.y, frac(texel.y));
}

// From the first of the host's maps that holds the point.
float sun_past_host(float3 from_eye_m, float3 normal) {
    if (host_shadowed == 0) return 1.0f;
    const float4 at = float4(from_eye_m + normal * host_shadows.normal_offset_m, 1.0f);
    int3 size;
    host_shadow_maps.GetDimensions(size.x, size.y, size.z);
    for (int map = 0; map < host_shadows.count; ++map) {
        const float3 ndc = float3(dot(host_shadow_rows[4 * map], at), dot(host_shadow_rows[4 * map + 1], at),
                                  dot(host_shadow_rows[4 * map + 2], at)) /
                           dot(host_shadow_rows[4 * map + 3], at);
        const float2 texel = (float2(ndc.x, -ndc.y) * 0.5f + 0.5f) * float2(size.xy) - 0.5f;
        if (all(texel >= 0.0f) && all(texel < float2(size.xy - 1))) return sun_in_host_map(map, texel, ndc.z);
    }
    return 1.0f;
}

#endif
