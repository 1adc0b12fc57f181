#include "io/scene/material_tables.hpp"

namespace talus {

SettingTable materials_rows(SceneMaterials& materials) {
    using namespace forms;
    const Form<std::filesystem::path> file = file_or_none();
    const Field splat{file.syntax,
                      [&maps = materials.splat_maps, parse = file.parse](std::string_view text) {
                          const std::optional<std::filesystem::path> map = parse(text);
                          if (map && !map->empty()) maps.push_back(*map);
                          return map.has_value();
                      },
                      [] { return std::string(); }};
    return in_section(materials_key,
                      {{splat_key, splat, "Their channels weigh the layers, in order"},
                       {"color-map", field(materials.color_map, file), "A picture over the whole map"},
                       {"color-map-share", field(materials.color_map_share, number("SHARE", 0, 1)),
                        "How much of the ground's colour it gives"},
                       {"height-blend", field(materials.height_blend, number("SHARE", 0, 1)),
                        "How abruptly the higher layer wins"},
                       {"detail-spacing", field(materials.detail_spacing_m, number("M", 1e-3, 1e3)),
                        "Metres between the points of displacement, at most"}});
}

SettingTable layer_rows(SceneLayer& layer) {
    using namespace forms;
    const Form<std::filesystem::path> file = file_or_none();
    LayerStyle& style = layer.style;
    LayerRule& rule = style.rule;
    return in_section(
        layers_key,
        {{"name", field(layer.name, words(max_layer_name_bytes))},
         {"albedo", field(layer.albedo, file)},
         {"normal", field(layer.normal, file)},
         {"normal-style", field(layer.normal_is_directx, choice({"opengl", "directx"}))},
         {"roughness-map", field(layer.roughness_map, file)},
         {"height", field(layer.height, file)},
         {"noise", field(layer.noise_seed, whole_number(0, 255))},
         {"noise-cells", field(layer.noise_cells, power_of_two(64))},
         {"color", field(style.color, linear_color(16))},
         {"roughness", field(style.roughness, number("R", 0, 1))},
         {"size", field(style.size_m, number("M", 0.01, 1e5))},
         {"normal-strength", field(style.normal_strength, number("K", 0, 16))},
         {"displacement", field(style.displacement_m, number("M", -100, 100))},
         {"shuffle", field(style.shuffle, on_off())},
         {"slope", field(rule.min_slope_degrees, rule.max_slope_degrees, limits("degrees", 0, 90))},
         {"slope-blend", field(rule.slope_blend_degrees, number("DEGREES", 0.01, 90))},
         {"altitude",
          field(rule.min_altitude_m, rule.max_altitude_m, limits("m", -max_height_m, max_height_m))},
         {"altitude-blend", field(rule.altitude_blend_m, number("M", 0.01, max_height_m))},
         {"mask", field(layer.mask, file)},
         {"channel", field(layer.mask_channel, choice({"r", "g", "b", "a"}))}});
}

SettingTable light_rows(PointLight& light) {
    using namespace forms;
    return in_section(lights_key, {{"position", field(light.position_m, point()), "In metres, as the eye's"},
                                   {"color", field(light.color, linear_color(1)), "Linear"},
                                   {"intensity", field(light.intensity, number("K", 0, 1e9)),
                                    "At 1, a metre away it is as bright as a high sun"},
                                   {"range", field(light.range_m, number("M", 0.01, 1e6)),
                                    "It has faded to nothing here"}});
}

}  // namespace talus
