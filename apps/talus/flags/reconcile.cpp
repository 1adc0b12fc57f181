#include "flags/reconcile.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "backend.hpp"
#include "errors.hpp"
#include "inputs/inputs.hpp"
#include "talus/vulkan/scene_settings.hpp"

namespace talus::tool {
namespace {

bool has_flag(const Options& options, std::string_view name) {
    return std::ranges::count(options.overrides, name, &Setting::name) > 0;
}

/// A flag that is no setting of a scene's still overrides those that it stands in for.
std::vector<Setting> implied_overrides(const Options& options) {
    std::vector<Setting> implied;
    const bool picks_views = (options.view_count || options.view_seed) && options.depth_file.empty() &&
                             !has_flag(options, "eye") && !has_flag(options, "look");
    if (picks_views || !options.camera_path.empty())
        implied.insert(implied.end(), {{"eye", "auto"}, {"look", "auto"}, {"up", "auto"}});
    if (picks_views) implied.push_back({"fov", "auto"});
    if (options.measures_error) implied.insert(implied.end(), {{"msaa", "1"}, {"normals", "smooth"}});
    if (options.compare) implied.insert(implied.end(), {{"lod", "error"}, {"path", "auto"}});
    return implied;
}

Result<> validate_for_drawing(const Scene& scene) {
    return validate(scene).and_then([&] { return validate(vulkan::renderer_settings(scene)); });
}

void check_scene(const Options& options) {
    const Result<> valid = validate_for_drawing(options.scene);
    if (valid) return;
    if (!is_scene_file(options.input)) throw UsageError(valid.error().message);
    const std::string name = options.input.string();
    if (const Result<> alone = validate_for_drawing(take(merge_scene(options.input, {}, options.defaults)));
        !alone)
        fail("'{}': {}", name, alone.error().message);
    fail<UsageError>("with the settings of '{}', {}", name, valid.error().message);
}

/// What ends "has no effect".
std::string idle_because(const SettingInfo& setting, const Scene& scene) {
    if (setting.section == "water")
        return scene.water.is_on() ? "on an ocean; give --water lake" : "without water; give --water-level";
    if (shows_model(scene))
        return fmt::format("on a model under --lod {}", name_of(scene.subject.tessellation.rule));
    if (setting.section == subject_key) return "on a terrain; a scene's [[model]] takes it as a key";
    if (setting.name == "max-model-triangles") return "without models";
    return fmt::format("under --lod {}", name_of(scene.renderer.detail.lod));
}

/// A scene file may hold settings for every rule, but a flag was meant for this run.
void check_flags_against_rule(Options& options) {
    const Scene& scene = options.scene;
    const bool is_model = shows_model(scene);
    for (const SettingInfo& setting : describe_settings(scene)) {
        if (!has_flag(options, setting.name)) continue;
        if (is_model && setting.section == "terrain")
            options.notes.push_back(fmt::format("--{} has no effect on a model", setting.name));
        if (setting.has_effect || (setting.name == "error" && options.measures_error)) continue;
        if (setting.text == "on" && setting.section != subject_key && !is_model)
            fail<UsageError>("--{} on needs the error rule, not {}; leave it out, or give --lod error",
                             setting.name, name_of(scene.renderer.detail.lod));
        options.notes.push_back(
            fmt::format("--{} has no effect {}", setting.name, idle_because(setting, scene)));
    }
    for (const auto& [name, text] : options.overrides)
        if (is_model && name == "lod" && text != name_of(scene.subject.tessellation.rule))
            options.notes.push_back(fmt::format("--lod {} is for a terrain; the model takes edge", text));
    if (has_flag(options, "voids") && is_baked_world(scene.terrain))
        options.notes.emplace_back("--voids has no effect on a baked world; bake its source again");
    const FactorSettings& factors = scene.renderer.detail.factors;
    const bool is_fixed = is_model ? scene.subject.tessellation.rule == MeshRule::fixed
                                   : scene.renderer.detail.lod == Lod::fixed;
    if (is_fixed && has_flag(options, "factor") && factors.fixed > factors.greatest)
        options.notes.push_back(
            fmt::format("--factor is held to {}; raise --max-factor or --quality", factors.greatest));
}

/// The export of a terrain shares some of a model's flags by name alone.
void refuse_factors_for_terrain(const Options& options) {
    for (const SettingInfo& setting : describe_settings())
        if ((setting.section == "factors" || setting.name == "lod") && has_flag(options, setting.name))
            fail<UsageError>("--{} is for the export of a model; give a terrain --max-error", setting.name);
}

}  // namespace

void reconcile(Options& options) {
    if (options.input.empty()) return;
    std::vector<Setting> overrides = implied_overrides(options);
    overrides.insert(overrides.end(), options.overrides.begin(), options.overrides.end());
    options.scene = take(merge_scene(options.input, overrides, options.defaults));
    if (options.exports && !shows_model(options.scene)) refuse_factors_for_terrain(options);
    // A file has no camera for a rule to follow.
    if (options.exports && !options.scene.given.contains("lod"))
        options.scene.subject.tessellation.rule = MeshRule::fixed;
    check_scene(options);
    if (!options.compare) check_flags_against_rule(options);
    if (options.scene.renderer.samples > 1 && !options.depth_file.empty())
        throw UsageError(
            "with --msaa no sample is at a pixel's centre, so there is no --depth; give --msaa 1");
    options.offscreen.renderer = vulkan::renderer_settings(options.scene, options.offscreen.renderer);
    options.offscreen.renderer.surface_images = !options.labels_file.empty();
    take<UsageError>(validate(options.offscreen.renderer));
    check_api(options);
}

}  // namespace talus::tool
