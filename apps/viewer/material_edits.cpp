#include "material_edits.hpp"

#include <algorithm>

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

}  // namespace talus::viewer
