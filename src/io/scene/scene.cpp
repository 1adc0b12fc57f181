#include "talus/scene.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "io/scene/scene_file.hpp"
#include "talus/picture_files.hpp"
#include "talus/scenery.hpp"
#include "talus/url.hpp"

namespace talus {
namespace {

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
    return lower_case(path.extension().string()) == extension;
}

/// The settings that differ between two scenes, as the first has them.
std::vector<SettingInfo> differences(const Scene& scene, const Scene& other) {
    std::vector<SettingInfo> settings = describe_settings(scene);
    const std::vector<SettingInfo> others = describe_settings(other);
    std::erase_if(settings, [&](const SettingInfo& setting) {
        return std::ranges::find(others, setting.name, &SettingInfo::name)->text == setting.text;
    });
    return settings;
}

/// A baked world can be given another spacing, but its samples are settled.
void refuse_heightmap_settings(const ImportSettings& import) {
    Scene respaced{.import = {.spacing_m = import.spacing_m, .extent_m = import.extent_m}};
    // Stored scenes that list every setting say voids = "fill" of a world too.
    if (import.voids == Voids::fill) respaced.import.voids = Voids::fill;
    if (const std::vector<SettingInfo> given = differences({.import = import}, respaced); !given.empty())
        fail("--{} applies to a heightmap, not to a baked world; bake its source again", given.front().name);
}

/// GDAL would only say that it knows no such heightmap.
void refuse_other_model_formats(const std::filesystem::path& file) {
    for (const char* extension : {".fbx", ".stl", ".dae", ".blend", ".3ds", ".usd", ".usdz"})
        if (!is_url(file) && has_extension(file, extension))
            fail("'{}' is a model in a format that Talus does not read; convert it to .glb, .gltf or .obj",
                 file.string());
}

void check_scenery(const Scene& scene) {
    if (scene.subject.tessellation.rule == MeshRule::texels && !shows_model(scene))
        fail("the texels rule is for a model, not a terrain; give another --lod");
    for (const SceneModel& model : models_of(scene)) value_or_fail(validate(model));
    // The level is judged against the world's own origin.
    if (const auto water = scene.water.settings({0, scene.water.level_m.value_or(0), 0}))
        value_or_fail(validate(*water));
}

void check_shading(const DrawingSettings& drawing) {
    const bool is_forward = drawing.shading_in_use() == Shading::forward;
    if (!is_forward && drawing.samples > 1)
        fail("--msaa smooths nothing with deferred shading; leave --shading on auto");
    if (!is_forward && drawing.normals == Normals::derivatives)
        fail("--normals derivatives needs forward shading; leave --shading on auto");
    if (is_forward && drawing.filter_count() > 0)
        fail("{0} needs deferred shading, and so neither --msaa nor --normals derivatives; give {0} {1}",
             drawing.fxaa ? "--fxaa" : "--sharpen", drawing.fxaa ? "off" : "0");
}

/// What a file gives that no flag can.
void take_lists(SceneFile& file, Scene& scene) {
    if (file.materials != SceneMaterials()) scene.materials = std::move(file.materials);
    if (!file.models.empty()) scene.models = std::move(file.models);
    if (file.lights) {
        scene.look.lights = std::move(*file.lights);
        scene.given.insert(lights_key);
    }
}

Scene scene_of_tier(Quality quality) {
    return {.renderer = {{.detail = with_quality({}, quality)}}};
}

std::vector<SettingInfo> tier_settings() {
    return differences(scene_of_tier(Quality::low), scene_of_tier(Quality::ultra));
}

/// The settings that a tier decides, and that the scene has left as its own tier has them.
std::vector<std::string> settings_from_tier(const Scene& scene) {
    const std::vector<SettingInfo> changed = differences(scene, scene_of_tier(scene.renderer.quality));
    std::vector<std::string> names;
    for (const SettingInfo& setting : tier_settings())
        if (std::ranges::count(changed, setting.name, &SettingInfo::name) == 0) names.push_back(setting.name);
    return names;
}

}  // namespace

LookAt SceneCamera::applied_to(const LookAt& view) const {
    return {eye_m.value_or(view.eye_m),     target_m.value_or(view.target_m),
            up.value_or(view.up),           fov_degrees.value_or(view.fov_degrees),
            size_px.value_or(view.size_px), view.intrinsics};
}

bool shows_model(const Scene& scene) {
    const std::filesystem::path& file = scene.terrain;
    return !is_url(file) &&
           (has_extension(file, ".glb") || has_extension(file, ".gltf") || has_extension(file, ".obj"));
}

Detail drawn_detail(const Scene& scene) {
    const Detail& given = scene.renderer.detail;
    if (!shows_model(scene)) return given;
    return {.shading_cost = given.shading_cost,
            .max_model_triangles =
                given.max_model_triangles > 0 ? given.max_model_triangles : given.max_triangles};
}

RenderSettings render_settings(const Scene& scene, const RenderSettings& settings) {
    RenderSettings all = settings;
    for (const SettingRow<RenderSettings>& row : renderer_table())
        row.access.set(all, row.access.get(scene.renderer));
    all.samples = scene.renderer.samples;
    all.shading = scene.renderer.shading_in_use();
    all.detail = drawn_detail(scene);
    return all;
}

std::vector<SettingInfo> describe_settings(const Scene& scene) {
    Scene copy = scene;
    std::vector<SettingInfo> settings;
    for (const SettingField& row : fields_of(copy))
        if (row.name != terrain_key)
            settings.push_back({std::string(row.name), std::string(row.section), row.form.shape(), row.help,
                                row.text(), row.has_effect});
    return settings;
}

Result<> validate(const Setting& setting) {
    return guarded([&] {
        Scene scratch;
        apply_setting(fields_of(scratch), setting);
    });
}

Result<> validate(const Scene& scene) {
    return guarded([&] {
        Scene copy = scene;
        check_ranges(fields_of(copy), "--");
        value_or_fail(validate(scene.look));
        value_or_fail(validate(scene.materials));
        value_or_fail(validate(scene.renderer.detail));
        value_or_fail(validate(drawn_detail(scene).lod, scene.renderer.path));
        check_scenery(scene);
        const ImportSettings& import = scene.import;
        if (import.spacing_m && import.extent_m)
            fail("both a spacing and an extent are given; leave one out");
        if (is_url(scene.terrain) || has_extension(scene.terrain, ".talus"))
            refuse_heightmap_settings(import);
        check_shading(scene.renderer);
        if (scene.camera.eye_m && scene.camera.target_m)
            value_or_fail(make_camera(scene.camera.applied_to({})));
    });
}

bool is_scene_file(const std::filesystem::path& path) {
    return !is_url(path) && has_extension(path, ".toml");
}

bool is_tier_setting(const std::string& name) {
    return std::ranges::count(tier_settings(), name, &SettingInfo::name) > 0;
}

Scene scene_of(SceneFile file, const std::filesystem::path& input, std::span<const Setting> overrides,
               const Scene& defaults) {
    std::vector<Setting>& settings = file.settings;
    if (gives(settings, "spacing") && gives(settings, "extent"))
        fail("'{}' gives both a spacing and an extent; leave one out", input.string());
    if (gives(overrides, "spacing") && gives(overrides, "extent"))
        fail("--spacing and --extent are both given; leave one out");
    settings.insert(settings.end(), overrides.begin(), overrides.end());

    Scene scene = defaults;
    scene.terrain = input;
    apply_settings(fields_of(scene), scene.renderer, settings);
    for (const Setting& setting : settings) scene.given.insert(setting.name);
    take_lists(file, scene);
    if (gives(settings, "factor") && !gives(settings, "lod"))
        scene.subject.tessellation.rule = MeshRule::fixed;
    return scene;
}

Result<Scene> merge_scene(const std::filesystem::path& input, std::span<const Setting> overrides,
                          const Scene& defaults) {
    return guarded([&] {
        Scene scene = scene_of(
            is_scene_file(input) ? parse_scene_file(value_or_fail(read_scene_text(input))) : SceneFile(),
            input, overrides, defaults);
        refuse_other_model_formats(scene.terrain);
        if (is_url(scene.importance_file))
            fail("an importance map cannot be a URL; download it, and give its path");
        if (!scene.importance_file.empty())
            scene.renderer.detail.factors.importance =
                std::make_shared<ImportanceMap>(value_or_fail(read_importance_map(scene.importance_file)));
        return scene;
    });
}

Result<Scene> load_scene(const std::filesystem::path& input, std::span<const Setting> overrides,
                         const Scene& defaults) {
    return guarded([&] {
        Scene scene = value_or_fail(merge_scene(input, overrides, defaults));
        if (const Result<> valid = validate(scene); !valid)
            fail("{}{}", is_scene_file(input) ? fmt::format("'{}': ", input.string()) : "",
                 valid.error().message);
        return scene;
    });
}

Result<> save_scene(const std::filesystem::path& path, const Scene& scene) {
    return guarded([&] {
        if (scene.terrain.empty() || is_scene_file(scene.terrain))
            fail("the scene names no terrain; give it a heightmap or a world");
        if (scene.renderer.detail.factors.importance && scene.importance_file.empty())
            fail("the scene's importance map is in no file; save it as a PNG, and name that");
        value_or_fail(validate(scene));
        value_or_fail(write_scene_text(whole_text_of(path, scene, settings_from_tier(scene))));
    });
}

std::vector<Setting> settings_of(const Scene& scene) {
    return settings_of(scene, scene_of_tier(scene.renderer.quality));
}

std::vector<Setting> settings_of(const Scene& scene, const Scene& base) {
    std::vector<Setting> settings;
    for (const SettingInfo& setting : differences(scene, base))
        if (setting.has_effect) settings.push_back({setting.name, setting.text});
    return settings;
}

}  // namespace talus
