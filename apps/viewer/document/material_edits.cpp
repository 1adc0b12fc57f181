#include "viewer/document/material_edits.hpp"

#include <algorithm>
#include <utility>

namespace talus::viewer {

Look look_with_styles(const Scene& scene) {
    Look look = scene.look;
    for (const SceneLayer& layer : scene.materials.layers) look.layer_styles.push_back(layer.style);
    return look;
}

bool needs_rebuilding(const SceneMaterials& built, SceneMaterials wanted) {
    if (built.layers.size() != wanted.layers.size()) return true;
    const bool displaces = std::ranges::any_of(
        built.layers, [](const SceneLayer& layer) { return layer.style.displacement_m != 0; });
    // Takes back each edit that only shading sees, to find whether any other is left.
    for (std::size_t index = 0; index < built.layers.size(); ++index) {
        const LayerStyle& old = built.layers[index].style;
        LayerStyle& style = wanted.layers[index].style;
        style.color = old.color;
        style.roughness = old.roughness;
        style.normal_strength = old.normal_strength;
        if (old.displacement_m == 0) {
            style.size_m = old.size_m;
            style.shuffle = old.shuffle;
        }
        // A rule moves the other layers' weights too. Only loading tells whether a layer can do without one,
        // and whether one that gains a rule keeps its channel.
        if (!displaces && style.rule.sets_limits() == old.rule.sets_limits()) style.rule = old.rule;
    }
    return wanted != built;
}

std::vector<LayerRename> renames_between(const SceneMaterials& before, const SceneMaterials& after) {
    const auto count_in = [](const SceneMaterials& materials, const SceneLayer& layer) {
        return std::ranges::count(materials.layers, layer.name, &SceneLayer::name);
    };
    std::vector<LayerRename> alike;
    for (const SceneLayer& old : before.layers) {
        for (SceneLayer layer : after.layers) {
            if (count_in(before, old) > 1 || count_in(after, old) > 0 || count_in(before, layer) > 0)
                continue;
            std::string name = std::exchange(layer.name, old.name);
            if (layer == old) alike.push_back({old.name, std::move(name)});
        }
    }
    std::vector<LayerRename> renames;
    std::ranges::copy_if(alike, std::back_inserter(renames), [&](const LayerRename& rename) {
        return std::ranges::count(alike, rename.from, &LayerRename::from) == 1 &&
               std::ranges::count(alike, rename.to, &LayerRename::to) == 1;
    });
    return renames;
}

}  // namespace talus::viewer
