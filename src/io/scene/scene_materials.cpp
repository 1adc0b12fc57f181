#include "talus/scene_materials.hpp"

#include "core/failure.hpp"
#include "io/scene/scene_tables.hpp"
#include "talus/url.hpp"

namespace talus {
namespace {

void refuse_urls(const SceneMaterials& materials, const std::string& owner) {
    for (const std::filesystem::path& file : materials.files())
        if (is_url(file)) fail("{}: a picture cannot be a URL; download it, and give its path", owner);
}

}  // namespace

std::vector<std::filesystem::path> SceneMaterials::files() const {
    std::vector<std::filesystem::path> all = splat_maps;
    all.push_back(color_map);
    for (const SceneLayer& layer : layers)
        all.insert(all.end(), {layer.albedo, layer.normal, layer.roughness_map, layer.height, layer.mask});
    std::erase(all, std::filesystem::path());
    return all;
}

std::string layer_title(const SceneMaterials& materials, std::size_t index) {
    const std::string& name = materials.layers.at(index).name;
    return name.empty() ? fmt::format("layer {}", index) : fmt::format("layer '{}'", name);
}

void check_scene_layer(const SceneMaterials& materials, std::size_t index) {
    SceneLayer layer = materials.layers[index];
    const std::string title = layer_title(materials, index);
    check_ranges(fields_of(layer), title + ": ");
    refuse_urls({.layers = {layer}}, title);
    if (layer.noise_seed && !layer.height.empty()) fail("{} has both noise and a height; give one", title);
    if (layer.noise_cells && !layer.noise_seed)
        fail("{} has noise-cells but no noise; give noise = SEED", title);
    if (layer.mask_channel && layer.mask.empty())
        fail("{} has a channel but no mask; give mask = \"FILE\", or leave the channel out", title);
    if (layer.style.displacement_m != 0 && !layer.noise_seed && layer.height.empty())
        fail("{} has nothing to displace by; give height = \"FILE\" or noise = SEED", title);
    if (index > 0 && layer.mask.empty() && materials.splat_maps.empty() && !layer.style.rule.sets_limits())
        fail("{} would lie nowhere; give it a mask, a slope or an altitude, or give [materials] a splat",
             title);
}

Result<> validate(const SceneMaterials& materials) {
    return guarded([&] {
        if (materials.layers.size() > max_layers) fail("a scene may have up to {} layers", max_layers);
        for (std::size_t index = 0; index < materials.layers.size(); ++index)
            check_scene_layer(materials, index);
        SceneMaterials copy = materials;
        check_ranges(fields_of(copy), "[materials]: ");
        refuse_urls(materials, "[materials]");
        if (materials.splat_maps.size() > max_layers)
            fail("{} splat maps are more than {} layers can use", materials.splat_maps.size(), max_layers);
        if (!materials.splat_maps.empty() && materials.layers.empty())
            fail("there is a splat map but no layer; add a [[layer]] for each of its channels");
    });
}

AppearanceSettings settings_without_pictures(const SceneMaterials& materials) {
    AppearanceSettings settings{.color_map_share = materials.color_map_share,
                                .height_blend = materials.height_blend,
                                .detail_spacing_m = materials.detail_spacing_m};
    for (const SceneLayer& layer : materials.layers) {
        LayerSettings& made = settings.layers.emplace_back(LayerSettings{
            .name = layer.name, .style = layer.style, .normal_is_directx = layer.normal_is_directx});
        if (layer.noise_seed)
            made.noise = {static_cast<std::uint8_t>(*layer.noise_seed),
                          layer.noise_cells.value_or(HeightNoise().cells)};
    }
    return settings;
}

}  // namespace talus
