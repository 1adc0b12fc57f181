#pragma once

// Choices that take other settings along, so that the scene can still be drawn.

#include <algorithm>

#include "talus/scene.hpp"
#include "talus/world.hpp"

namespace talus::viewer {

/// A path that the rule cannot run on goes back to automatic.
inline void choose_rule(Scene& scene, Lod lod) {
    scene.renderer.detail.lod = lod;
    if (!validate(lod, scene.renderer.path)) scene.renderer.path = Path::automatic;
}

/// The one that was not changed gives way.
inline void keep_factors_in_order(FactorSettings& factors, std::string_view changed) {
    if (changed == "min-factor") factors.greatest = std::max(factors.greatest, factors.least);
    factors.least = std::min(factors.least, factors.greatest);
}

/// After the panel has changed the setting of this name.
inline void follow_change(Scene& scene, std::string_view name, const WorldInfo& map) {
    Detail& detail = scene.renderer.detail;
    if (name == "lod" && !shows_model(scene)) choose_rule(scene, detail.lod);
    if (name == "quality") detail = with_quality(detail, scene.renderer.quality);
    keep_factors_in_order(detail.factors, name);
    // At the map's own 0, nothing would be seen to change.
    if (name == "water" && scene.water.is_on() && !scene.water.level_m && map.min_m >= 0)
        scene.water.level_m = map.origin_m.y + map.min_m + std::max((map.max_m - map.min_m) / 5, 1.0);
}

/// The value `steps` on from this one, going round after `last`.
template <class Enum>
Enum cycled(Enum value, int steps, Enum last) {
    const int count = static_cast<int>(last) + 1;
    return static_cast<Enum>((static_cast<int>(value) + steps + count) % count);
}

/// Of the terrain, or of the model in its place.
inline void cycle_rule(Scene& scene, int steps) {
    if (MeshRule& rule = scene.subject.tessellation.rule; shows_model(scene)) {
        rule = cycled(rule, steps, scene.subject.recipe.displaces() ? MeshRule::texels : MeshRule::edge);
    } else {
        choose_rule(scene, cycled(scene.renderer.detail.lod, steps, Lod::chunks));
    }
}

}  // namespace talus::viewer
