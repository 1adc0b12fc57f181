// The built-in look of the ground: grass, forest, rock and snow, by slope and altitude. All colours are
// linear.
#ifndef TALUS_GROUND_COLOR
#define TALUS_GROUND_COLOR

#include "decals.hlsli"
#include "shared/built_in_cover.hlsli"

// Bands of sediment, about 30 and 110 m thick. The last argument fades them out with distance.
float strata(float altitude_m, float footprint_m) {
    return value_noise(float2(altitude_m / 110.0f, 0.0f), pattern_period).x *
               saturate(60.0f / footprint_m - 0.5f) +
           value_noise(float2(altitude_m / 29.0f, 7.0f), pattern_period).x *
               saturate(15.0f / footprint_m - 0.5f) * 0.6f;
}

Ground built_in_ground(Site site) {
    float3 fine = float3(0.0f, 0.0f, 0.0f);
    if (shading_cost == cost_full)
        fine =
            pattern(site.from_eye_m.xz + shading.eye_in_pattern_m.xy, fine_pattern_cell_m, site.footprint_m);
    float broad = 0.0f;
    if (shading_cost != cost_low)
        broad =
            pattern(site.from_eye_m.xz + shading.eye_in_pattern_m.zw, broad_pattern_cell_m, site.footprint_m)
                .x;
    const float altitude_m = shading.eye_altitude_m + site.from_eye_m.y;
    const float steepness = length(lerp(site.normal, site.broad_normal, 0.2f).xz) * averaging_loss(site);
    const CoverSite
        where = { shading.snow_line_m, shading.dryness, altitude_m, steepness, site.broad_normal.z, broad,
                  fine.x };
    const float3 paint = paint_at(0, site).xyz;
    Cover cover = built_in_cover(where);
    if (has_decals != 0) cover = painted_cover(cover, paint);

    const float3 scrub = float3(0.175f, 0.15f, 0.085f);
    const float3 green =
        lerp(float3(0.04f, 0.065f, 0.028f), float3(0.095f, 0.12f, 0.045f), saturate(0.5f + 0.6f * broad));
    const float3 plants =
        lerp(lerp(green, scrub, cover.arid), float3(0.14f, 0.13f, 0.07f), cover.alpine * 0.8f);

    const float band = strata(altitude_m + 6.0f * broad, site.footprint_m);
    const float3 sandstone =
        lerp(float3(0.235f, 0.095f, 0.055f), float3(0.33f, 0.215f, 0.13f), saturate(0.5f + 0.6f * band));
    const float3 granite = float3(0.15f, 0.138f, 0.128f) * (1.0f + 0.12f * band + 0.15f * broad);
    const float3 rock = lerp(granite, sandstone, shading.dryness);

    Ground ground;
    ground.albedo = lerp(lerp(plants, rock, cover.bare) * (1.0f + 0.22f * fine.x), float3(0.8f, 0.82f, 0.86f),
                         cover.snow);
    ground.grain = 1.0f + 0.22f * fine.xxx;
    const float bumps = lerp(lerp(0.1f, 0.22f, cover.bare), 0.04f, cover.snow);
    ground.normal = normalize(site.normal - float3(fine.y, 0.0f, fine.z) * bumps * site.normal.y);
    ground.roughness = lerp(lerp(1.0f, 0.85f, cover.bare), 0.6f, cover.snow);
    ground.openness = 1.0f;
    ground.painted = saturate(paint.x + paint.y + paint.z);
    ground.layer = 0;
    return ground;
}

// Without the fine pattern and the broad normal, which only fray and soften what is seen.
int built_in_layer(Site site) {
    const float broad =
        pattern(site.from_eye_m.xz + shading.eye_in_pattern_m.zw, broad_pattern_cell_m, site.footprint_m).x;
    const CoverSite
        where = { shading.snow_line_m, shading.dryness, shading.eye_altitude_m + site.from_eye_m.y,
                  length(site.normal.xz) * averaging_loss(site), site.normal.z, broad, 0.0f };
    return layer_of(painted_cover(built_in_cover(where), paint_at(0, site).xyz));
}

#endif
