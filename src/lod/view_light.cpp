#include "lod/view_light.hpp"

#include "shared/atmosphere.hlsli"
#include "view/compass.hpp"

namespace talus {
namespace {

/// White ground under a high sun.
constexpr double noon_light = 2.5;

shader::ViewLight daylight(const WorldInfo& world, double sun_elevation_degrees) {
    const glm::vec3 to_sun = direction_at(90, sun_elevation_degrees);
    shader::ViewLight light{.air_altitude_m =
                                static_cast<float>(std::clamp((world.min_m + world.max_m) / 2, 0.0, 3000.0))};
    // Half of the sky, which mirrors the other, in parts of equal solid angle.
    constexpr int rings = 4;
    constexpr int sectors = 5;
    for (int part = 0; part < rings * sectors; ++part) {
        const glm::vec3 direction =
            direction_at(90 + 180 * (part % sectors + 0.5) / sectors,
                         glm::degrees(std::asin((std::floor(part / double{sectors}) + 0.5) / rings)));
        const glm::vec3 sample =
            shader::sky_radiance(light.air_altitude_m, direction, to_sun) * (2.0f / (rings * sectors));
        light.sky_above += sample * direction.y;
        light.sky_beside += sample * glm::length(glm::vec2(direction.x, direction.z)) / glm::pi<float>();
        light.sky_sunwards += sample * direction.x / 2.0f;
    }
    light.sun = shader::sunlight_at(light.air_altitude_m, std::max(to_sun.y, 0.0f)) *
                static_cast<float>(glm::smoothstep(-0.6, 0.3, sun_elevation_degrees));
    // Clear air alone leaves shadows darker and bluer than they look. This stands in for the light that the
    // land beyond the horizon and thin cloud send back.
    const glm::vec3 fill = glm::dot(light.sky_above, {0.3f, 0.59f, 0.11f}) * glm::vec3(0.9f, 0.7f, 0.8f) *
                           (1.0f - 0.8f * std::max(to_sun.y, 0.0f));
    light.sky_above += fill;
    light.sky_beside += 0.4f * fill;
    light.sky_sunwards += 0.3f * fill;
    // The eye makes up for some of the dusk, and not for all.
    const float brightness = glm::dot(light.sun * (0.2f + 0.8f * std::max(to_sun.y, 0.0f)) + light.sky_above,
                                      {0.3f, 0.59f, 0.11f});
    light.exposure = std::min(1.35f / std::pow(brightness, 0.62f), 8.0f);
    return light;
}

}  // namespace

void ViewLighting::describe(const WorldData& world, const Camera& camera, const Look& look,
                            shader::ViewConstants& constants) {
    if (std::exchange(sun_elevation_degrees_, look.sun_elevation_degrees) != look.sun_elevation_degrees)
        daylight_ = daylight(world.first_info(), look.sun_elevation_degrees);
    shader::ViewLight& light = constants.light = daylight_;
    light.exposure *= static_cast<float>(std::exp2(look.exposure_stops));
    for (glm::vec3* from_sky : {&light.sky_above, &light.sky_beside, &light.sky_sunwards})
        *from_sky *= static_cast<float>(look.sky_light);
    light.sunwards = compass_direction(look.sun_azimuth_degrees);
    light.fog_per_m = static_cast<float>(look.fog.density_per_m);
    light.fog_color = look.fog.color;
    light.valley_fog_per_m = static_cast<float>(look.fog.valley_density_per_m);
    light.valley_base_m = static_cast<float>(look.fog.base_m);
    light.valley_thickness_m = static_cast<float>(look.fog.thickness_m);
    for (const PointLight& lamp : look.lights)
        constants.lamps[light.lamp_count++] = {lamp.position_m - world.info().origin_m - camera.eye_m,
                                               static_cast<float>(1 / (lamp.range_m * lamp.range_m)),
                                               lamp.color * lamp.intensity * noon_light};

    const MaterialsRecord& materials = world.appearance().materials();
    constants.shading.height_sharpness =
        static_cast<float>(40 * materials.height_blend * materials.height_blend);
    constants.shading.layer_top_level = std::log2(static_cast<float>(std::max(materials.texture_side, 1)));
    constants.shading.color_map_share = static_cast<float>(materials.color_map_share);
    for (std::size_t index = 0; index < materials.layers.size(); ++index) {
        const LayerRecord& layer = materials.layers[index];
        constants.layers[index] = shader_layer(
            layer, index < look.layer_styles.size() ? look.layer_styles[index] : layer.style, camera.eye_m);
    }
}

}  // namespace talus
