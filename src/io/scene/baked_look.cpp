// How a scene lies over the look that a world was baked with.
#include "io/scene/setting_table.hpp"

namespace talus {

bool is_baked_setting(const std::string& name) {
    Scene scratch;
    const SettingTable table = table_of(scratch);
    const TableRow* row = find_row(table, name);
    // The others of that section choose a view, or are the renderer's.
    const std::set<std::string_view> others{"show", "shading-cost", "msaa", "fxaa", "normals"};
    return row != nullptr && row->section == "look" && !others.contains(name);
}

Scene with_baked_look(Scene scene, const std::optional<Look>& baked) {
    if (!baked) return scene;
    const std::vector<SettingInfo> before = describe_settings(scene);
    Look own = std::exchange(scene.look, *baked);
    scene.look.show = own.show;
    scene.look.layer_styles = std::move(own.layer_styles);
    if (scene.given.contains(lights_key)) scene.look.lights = std::move(own.lights);
    const SettingTable table = table_of(scene);
    for (const SettingInfo& setting : before)
        if (setting.section == "look" && scene.given.contains(setting.name))
            find_row(table, setting.name)->field.read(setting.text);
    return scene;
}

}  // namespace talus
