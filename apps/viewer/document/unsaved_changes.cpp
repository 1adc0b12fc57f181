#include "viewer/document/unsaved_changes.hpp"

#include <algorithm>

#include "viewer/document/file_watch.hpp"

namespace talus::viewer {
namespace {

std::string section_of(const Setting& flag) {
    const std::vector<SettingInfo> settings = describe_settings();
    const auto found = std::ranges::find(settings, flag.name, &SettingInfo::name);
    return found == settings.end() ? std::string() : found->section;
}

const char* part_of(const SceneChange& change) {
    const std::string& section = change.section;
    if (section == "layer" || section == "materials") return "the layers";
    if (section == "model" || section == subject_key) return "the models";
    if (section == "water") return "the water";
    return section == "look" ? "the look" : "the settings";
}

}  // namespace

std::string parts_named(bool has_ground, std::span<const SceneChange> changes) {
    std::vector<std::string> parts;
    if (has_ground) parts.emplace_back("the ground");
    for (const SceneChange& change : changes)
        if (std::ranges::count(parts, part_of(change)) == 0) parts.emplace_back(part_of(change));
    std::string list;
    for (const std::string& part : parts) {
        if (!list.empty()) list += &part == &parts.back() ? " and " : ", ";
        list += part;
    }
    return list;
}

std::vector<Setting> preview_overrides(std::vector<Setting> overrides) {
    std::erase_if(overrides, [](const Setting& flag) {
        const std::string section = section_of(flag);
        return section == "terrain" || section == "water" || section == subject_key ||
               (section == "camera" && flag.name != "size") || is_baked_setting(flag.name);
    });
    return overrides;
}

std::vector<Setting> overrides_for_any_terrain(std::vector<Setting> overrides) {
    std::erase_if(overrides,
                  [](const Setting& flag) { return flag.name == "size" || flag.name == "importance"; });
    return preview_overrides(std::move(overrides));
}

std::vector<Setting> without_import_overrides(std::vector<Setting> overrides) {
    std::erase_if(overrides,
                  [](const Setting& flag) { return section_of(flag) == "terrain" && flag.name != "origin"; });
    return overrides;
}

std::vector<Setting> standing_overrides(std::vector<Setting> overrides,
                                        std::span<const SceneChange> changes) {
    std::erase_if(overrides, [&](const Setting& flag) {
        return std::ranges::any_of(changes, [&](const SceneChange& change) {
            return change.setting.name == flag.name && change.section == section_of(flag);
        });
    });
    return overrides;
}

void put_on_world(Scene& scene, const std::filesystem::path& world) {
    if (!is_same_file(scene.terrain, world)) scene.terrain = world;
    scene.import = {};
}

}  // namespace talus::viewer
