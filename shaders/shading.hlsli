// The colour of the ground and of the sky, for the compute pass and the pixel shaders alike.
#ifndef TALUS_SHADING
#define TALUS_SHADING

#include "air.hlsli"
#include "ground_color.hlsli"
#include "ground_layers.hlsli"
#include "measured_error.hlsli"
#include "model_shadows.hlsli"
#include "reflection.hlsli"
#include "shadows.hlsli"
#include "shared/legend.hlsli"
#include "water_light.hlsli"
#ifdef TALUS_HOST_MATERIAL
#include "host_material.hlsli"
#endif

float3 linear_from_srgb(float3 encoded) {
    return lerp(encoded / 12.92f, pow((encoded + 0.055f) / 1.055f, 2.4f), step(0.04045f, encoded));
}

bool looks(uint option) {
    return (shading.look & option) != 0u;
}

// With only a position.
Site bare_site(float3 from_eye_m) {
    Site site = (Site)0;
    site.from_eye_m = from_eye_m;
    return site;
}

float sunlight_on(Site site) {
    if (site.is_aloft) return saturate(dot(site.normal, shading.to_sun));
    return saturate(dot(plain_normal(site.from_eye_m, length(site.from_eye_m)), shading.to_sun));
}

float4 shade_plainly(Site site) {
    const float grey = 0.1f + 0.7f * sunlight_on(site);
    return float4(grey, grey, grey, 1.0f);
}

// A legend's colour, with just enough light and shade to show the ground's shape.
float4 shade_painted(Site site, float3 srgb) {
    return float4(linear_from_srgb(srgb) * (0.45f + 0.55f * sunlight_on(site)), 1.0f);
}

// Nearly linear in the middle, with a toe for contrast and a shoulder that keeps detail in snow.
float4 developed(float3 color) {
    if (!looks(look_tone_map)) return float4(color, 1.0f);
    color *= light.exposure;
    const float3 exposed = color * color / (color + 0.022f);
    return float4(exposed * rsqrt(1.0f + exposed * exposed), 1.0f);
}

float4 through_air(float3 color, float3 from_eye_m, float distance_m) {
    if (looks(look_haze)) color = add_haze(color, from_eye_m, distance_m);
    return developed(add_fog(color, from_eye_m, distance_m));
}

Site site_aloft(float3 from_eye_m, float3 normal) {
    Site site = bare_site(from_eye_m);
    site.distance_m = length(from_eye_m);
    site.place = map_place(from_eye_m);
    site.normal = site.broad_normal = normal;
    site.footprint_m = site.distance_m * shading.metres_per_pixel;
    site.is_aloft = true;
    return site;
}

// `facet` is the triangle's normal, if the variant asks for it.
Site site_at(float3 from_eye_m, float3 facet) {
    Site site = bare_site(from_eye_m);
    site.distance_m = length(from_eye_m);
    site.place = map_place(from_eye_m);
    const GroundShape shape = ground_shape(from_eye_m, site.distance_m);
    site.normal = shape.normal;
    if (faceted != 0) site.normal = facet;
    site.broad_normal = shape.broad_normal;
    site.footprint_m = site.distance_m * shading.metres_per_pixel * shape.stretch;
    return site;
}

// The layer as the queries have it: by the weights alone, before blending by height, and at the altitude
// of the samples and not of the mesh. It reads the finest tiles that the view is sure to have.
int layer_at(Site site) {
    site.normal = plain_normal(site.from_eye_m, site.distance_m);
    site.footprint_m = site.distance_m * shading.metres_per_pixel;
    const Foothold hold = foothold_at(site.place, pixel_level(site.distance_m, shading.slope_texels_per_m));
    site.from_eye_m.y = height_beside(hold, float2(0.0f, 0.0f));
    if (layer_count == 0) return built_in_layer(site);
    return heaviest_layer(site);
}

Ground ground_at(Site site) {
    Ground ground;
    if (layer_count == 0) {
        ground = built_in_ground(site);
    } else {
        ground = layered_ground(site);
    }
    if (color_mapped != 0) {
        const float4 photo = sample_virtual_texture(color_virtual_texture, 0, site.place, site.footprint_m,
                                                    float4(0.0f, 0.0f, 0.0f, 0.0f));
        const float3 albedo = saturate(linear_from_srgb(photo.rgb / max(photo.a, 1e-3f)) * ground.grain);
        ground.albedo =
            lerp(ground.albedo, albedo, photo.a * shading.color_map_share * (1.0f - ground.painted));
    }
    if (has_decals != 0) ground = scorched(ground, site);
#ifdef TALUS_HOST_MATERIAL
    ground.layer = layer_at(site);
    ground = changed_by_host(ground, site);
#else
    if (describes != 0 || shown == show_layers) ground.layer = layer_at(site);
#endif
    return ground;
}

float4 shade_stored(float3 value) {
    return float4(linear_from_srgb(value), 1.0f);
}

float4 shade_site(Site site, Ground ground) {
    const float3 from_eye_m = site.from_eye_m;
    if (shown == show_plain || (site.is_aloft && (shown == show_error || shown == show_layers)))
        return shade_plainly(site);
    if (shown == show_error)
        return shade_painted(
            site, error_color(measured_error_px(from_eye_m, site.distance_m) / shading.pixel_error));
    if (shown == show_normals) return shade_stored(site.normal * 0.5f + 0.5f);
    if (shown == show_layers) return shade_painted(site, layer_color(ground.layer));
    if (shown == show_albedo) return float4(ground.albedo, 1.0f);

    float sun = sun_past_host(from_eye_m, site.normal) * sun_past_models(from_eye_m, site.normal);
    float4 around = float4(1.0f, 0.5f, 1.0f, 0.5f);
    if (shading_cost != cost_low) {
        if (shown != show_shadow)
            around = sample_virtual_texture(light_virtual_texture, 0, site.place, site.footprint_m, around);
        if (shown != show_ao) {
            if (site.is_aloft) {
                sun *= sun_over_terrain(from_eye_m);
            } else if (shown == show_shadow || catches_sun(site, ground)) {
                sun *= sun_past_terrain(site);
            }
        }
    }
    if (shown == show_shadow) return shade_stored(sun.xxx);
    if (shown == show_ao) return shade_stored(around.xxx);
    return through_air(
        seen_through_water(light_ground(site, ground, sun, around), from_eye_m, site.distance_m), from_eye_m,
        site.distance_m);
}

Site ground_site(float3 from_eye_m, float3 facet, out Ground ground) {
    Site site = bare_site(from_eye_m);
    ground = (Ground)0;
    // Dead code is dropped anyway, but a software driver takes long to find out.
    if (shown != show_plain || describes != 0) site = site_at(from_eye_m, facet);
    if (shown == show_shaded || shown >= show_layers || describes != 0) ground = ground_at(site);
    return site;
}

float4 shade_ground(float3 from_eye_m, float3 facet, out Ground ground) {
    const Site site = ground_site(from_eye_m, facet, ground);
    return shade_site(site, ground);
}

// Transparent where there is no sky.
float4 shade_sky(float3 ray) {
    if (shown != show_shaded || !looks(look_sky)) return float4(0.0f, 0.0f, 0.0f, 0.0f);
    const float far_m = 1e5f;
    const float3 far_point_m = normalize(ray) * far_m;
    float3 color = add_fog(sky_color(normalize(ray)), far_point_m, far_m);
    if (has_water != 0 && water.is_submerged != 0) color = seen_through_water(color, far_point_m, far_m);
    return developed(color);
}

#endif
