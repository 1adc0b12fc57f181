// The differences between scenes, and their three-way merge.
#include "talus/scene_changes.hpp"

#include <algorithm>

#include "io/scene/scene_file.hpp"

namespace talus {
namespace {

/// The place in `theirs` of `base[index]`. `identity` gives what an item is known by.
template <class Item, class Identity>
std::optional<std::size_t> counterpart(const std::vector<Item>& base, std::size_t index,
                                       const std::vector<Item>& theirs, Identity identity) {
    const auto places_in = [](const std::vector<Item>& items, const auto& is_alike) {
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < items.size(); ++place)
            if (is_alike(items[place])) places.push_back(place);
        return places;
    };
    // Of several that are alike, the first stays the first.
    const auto among = [&](const auto& is_alike) -> std::optional<std::size_t> {
        const std::vector<std::size_t> before = places_in(base, is_alike);
        const std::vector<std::size_t> now = places_in(theirs, is_alike);
        if (now.size() != before.size()) return std::nullopt;
        return now[static_cast<std::size_t>(std::ranges::find(before, index) - before.begin())];
    };
    const Item& sought = base[index];
    if (const auto untouched = among([&](const Item& item) { return item == sought; })) return untouched;
    if (const auto edited = among([&](const Item& item) { return identity(item) == identity(sought); }))
        return edited;
    const bool is_renamed =
        theirs.size() == base.size() && std::ranges::count(base, identity(theirs[index]), identity) == 0;
    return is_renamed ? std::optional(index) : std::nullopt;
}

std::optional<std::size_t> table_in(const Scene& theirs, const Scene& base, const SceneChange& change) {
    if (change.section == layers_key)
        return counterpart(base.materials.layers, change.table, theirs.materials.layers,
                           [](const SceneLayer& layer) { return layer.name; });
    if (change.section == models_key)
        return counterpart(base.models, change.table, theirs.models,
                           [](const SceneModel& model) { return model.recipe.file; });
    if (change.section == lights_key)
        return counterpart(base.look.lights, change.table, theirs.look.lights,
                           [](const PointLight& light) { return light.position_m.x; });
    return 0;
}

/// False, with the scene as it was, if they do not go with it.
bool take_if_valid(Scene& scene, std::span<const SceneChange> changes, const Scene& ours) {
    Scene changed = scene;
    for (const SceneChange& change : changes) {
        if (!field_of(changed, change).read(change.setting.text)) return false;
        if (is_flag_section(change.section)) changed.given.insert(change.setting.name);
    }
    if (changed.importance_file == ours.importance_file && !changed.renderer.detail.factors.importance)
        changed.renderer.detail.factors.importance = ours.renderer.detail.factors.importance;
    if (!validate(changed)) return false;
    scene = std::move(changed);
    return true;
}

}  // namespace

bool is_flag_section(std::string_view section) {
    return section != materials_key && section != layers_key && section != lights_key &&
           section != models_key;
}

SettingFields fields_in(Scene& scene, std::string_view section, std::size_t table) {
    if (section == materials_key) return fields_of(scene.materials);
    if (section == layers_key) return fields_of(scene.materials.layers.at(table));
    if (section == lights_key) return fields_of(scene.look.lights.at(table));
    return section == models_key ? fields_of(scene.models.at(table)) : fields_of(scene);
}

SettingField field_of(Scene& scene, const SceneChange& change) {
    const SettingFields rows = fields_in(scene, change.section, change.table);
    return *find_field(rows, change.setting.name);
}

std::vector<SceneChange> changes_between(const Scene& before, const Scene& after) {
    Scene old_scene = before;
    Scene new_scene = after;
    std::vector<SceneChange> changes;
    const auto compare = [&](std::string_view section, std::size_t table) {
        const SettingFields old_rows = fields_in(old_scene, section, table);
        const SettingFields rows = fields_in(new_scene, section, table);
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (std::string text = rows[row].text(); text != old_rows[row].text())
                changes.push_back(
                    {std::string(rows[row].section), table, {std::string(rows[row].name), std::move(text)}});
    };
    const auto compare_all = [&](std::string_view section, const auto& old_items, const auto& items) {
        for (std::size_t table = 0; table < std::min(old_items.size(), items.size()); ++table)
            if (old_items[table] != items[table]) compare(section, table);
    };
    compare(terrain_section, 0);
    compare(materials_key, 0);
    compare_all(layers_key, before.materials.layers, after.materials.layers);
    compare_all(lights_key, before.look.lights, after.look.lights);
    compare_all(models_key, before.models, after.models);
    return changes;
}

MergedScene merge_changes(const Scene& base, const Scene& ours, const Scene& theirs) {
    MergedScene merged{theirs};
    Scene old_scene = base;
    std::vector<SceneChange> originals;
    std::vector<SceneChange> moved;
    for (const SceneChange& change : changes_between(base, ours)) {
        if (change.section == terrain_section || change.section == camera_section) continue;
        const std::optional<std::size_t> table = table_in(theirs, base, change);
        if (!table) {
            merged.lost.push_back(change);
            continue;
        }
        const SceneChange there{change.section, *table, change.setting};
        const std::string their_text = field_of(merged.scene, there).text();
        if (their_text == field_of(old_scene, change).text()) {
            originals.push_back(change);
            moved.push_back(there);
        } else if (their_text != change.setting.text) {
            merged.superseded.push_back(change);
        }
    }
    // Some are valid only together. Failing that, one that does not fit must not take the rest along.
    if (take_if_valid(merged.scene, moved, ours)) return merged;
    for (std::size_t index = 0; index < moved.size(); ++index)
        if (!take_if_valid(merged.scene, {&moved[index], 1}, ours)) merged.lost.push_back(originals[index]);
    return merged;
}

}  // namespace talus
