// The keys of materials and layers, which are no flags.
#include "io/scene/scene_tables.hpp"

namespace talus {
namespace {

using namespace forms;

constexpr SettingAccess<SceneMaterials> another_splat_map{
    [](const SceneMaterials& /*materials*/) { return SettingValue(); },
    [](SceneMaterials& materials, const SettingValue& value) {
        if (!value.empty()) materials.splat_maps.emplace_back(value.text);
    }};

// clang-format off

constexpr auto materials_rows = std::to_array<SettingRow<SceneMaterials>>({
    {"materials", splat_key, another_splat_map, file_name,
     "A picture over the map, or a list of them; their channels weigh the layers, in order"},
    {"materials", "color-map", member<&SceneMaterials::color_map>, file_name, "A picture over the whole map"},
    {"materials", "color-map-share", member<&SceneMaterials::color_map_share>, number("SHARE", 0, 1),
     "How much of the ground's colour it gives", {"Colour map", "Colour map"}},
    {"materials", "height-blend", member<&SceneMaterials::height_blend>, number("SHARE", 0, 1),
     "How abruptly the higher layer wins", {"Materials", "Height blend"}},
    {"materials", "detail-spacing", member<&SceneMaterials::detail_spacing_m>, number("M", 1e-3, 1e3),
     "Metres between the points of displacement, at most",
     {"Materials", "Detail spacing", "%.2f m", logarithmic, 0.01, 100}},
});

constexpr auto layer_rows = std::to_array<SettingRow<SceneLayer>>({
    {"layer", "name", member<&SceneLayer::name>, words(max_layer_name_bytes), "For paint, legends and messages"},
    {"layer", "albedo", member<&SceneLayer::albedo>, file_name, "Its colours, as a picture that repeats"},
    {"layer", "normal", member<&SceneLayer::normal>, file_name, "Its normal map; without one, from the height"},
    {"layer", "normal-style", member<&SceneLayer::normal_is_directx>, choice({"opengl", "directx"}),
     "Whether that map's green points up the picture, or down"},
    {"layer", "roughness-map", member<&SceneLayer::roughness_map>, file_name, "Its roughness, as a grey picture"},
    {"layer", "height", member<&SceneLayer::height>, file_name, "Its heights, for blending and displacement"},
    {"layer", "noise", member<&SceneLayer::noise_seed>, whole_number(0, 255),
     "Instead of a height, noise with this seed"},
    {"layer", "noise-cells", member<&SceneLayer::noise_cells>, power_of_two({"1", "2", "4", "8", "16", "32", "64"}),
     "The broadest cells of that noise across a repeat; 4 unless given"},
    {"layer", "mask", member<&SceneLayer::mask>, file_name,
     "Its weights, stretched over the map; it then takes no splat channel"},
    {"layer", "channel", member<&SceneLayer::mask_channel>, choice({"r", "g", "b", "a"}),
     "Of the mask; needed unless that is grey and opaque"},
});

// clang-format on

}  // namespace

SettingFields fields_of(SceneMaterials& materials) {
    SettingFields fields;
    add_fields<SceneMaterials>(fields, materials_rows, materials);
    return fields;
}

SettingFields fields_of(SceneLayer& layer) {
    SettingFields fields;
    add_fields<SceneLayer>(fields, layer_rows, layer);
    add_fields(fields, layer_style_table(), layer.style);
    return fields;
}

SettingFields fields_of(PointLight& light) {
    SettingFields fields;
    add_fields(fields, light_table(), light);
    return fields;
}

}  // namespace talus
