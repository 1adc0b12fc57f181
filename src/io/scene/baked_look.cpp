// How a scene lies over the look that a world was baked with.
#include "io/scene/scene_tables.hpp"

namespace talus {

bool is_baked_setting(const std::string& name) {
    return find_row(baked_look_table(), name) != nullptr;
}

Scene with_baked_look(Scene scene, const std::optional<Look>& baked) {
    if (!baked) return scene;
    for (const SettingRow<Look>& row : baked_look_table())
        if (!scene.given.contains(std::string(row.name))) row.access.set(scene.look, row.access.get(*baked));
    if (!scene.given.contains(lights_key)) scene.look.lights = baked->lights;
    return scene;
}

}  // namespace talus
