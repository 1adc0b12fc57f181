// A host's own material. Its file defines `change_material`, and `talus_host_material` in cmake/Shaders.cmake
// compiles that into each shader that colours the ground.
#ifndef TALUS_HOST_MATERIAL_FUNCTION
#define TALUS_HOST_MATERIAL_FUNCTION

#include "ground.hlsli"

// The point of the ground that a pixel shows.
struct TalusSite {
    float3 position_m;  // Among the host's positions. A float has steps of 1 mm at 10 km from the origin.
    float3 from_eye_m;  // The same point, as exact anywhere.
    float3 normal;      // Of the ground's shape, without any material's bumps.
    float footprint_m;  // The ground that the pixel spans. Fade out patterns that are finer than this.
    float4 constants[host_material_capacity];  // View::material_constants.
};

// What Talus has worked out, with paint and scorch marks.
struct TalusMaterial {
    float3 albedo;    // Linear, from 0 to 1.
    float3 normal;    // With bumps. Of any length but 0.
    float roughness;  // From 0 to 1.
    float openness;   // The share of the sky's light that gets into its own hollows.
    int layer;        // The one of greatest weight. It goes into the surface images.
};

// It may run in a compute shader, so it has no derivatives and cannot discard.
void change_material(TalusSite site, inout TalusMaterial material);

Ground changed_by_host(Ground ground, Site site) {
    TalusSite place;
    place.position_m = host_material.eye_m.xyz + site.from_eye_m;
    place.from_eye_m = site.from_eye_m;
    place.normal = site.normal;
    place.footprint_m = site.footprint_m;
    [unroll]
    for (int i = 0; i < host_material_capacity; ++i) place.constants[i] = host_material.constants[i];
    TalusMaterial material = { ground.albedo, ground.normal, ground.roughness, ground.openness,
                               ground.layer };
    change_material(place, material);
    ground.albedo = saturate(material.albedo);
    ground.normal = normalize(material.normal);
    ground.roughness = saturate(material.roughness);
    ground.openness = saturate(material.openness);
    ground.layer = material.layer;
    return ground;
}

#endif
