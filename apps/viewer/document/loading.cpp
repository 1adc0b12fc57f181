#include "viewer/document/loading.hpp"

#include "talus/picture_files.hpp"
#include "viewer/document/material_edits.hpp"

namespace talus::viewer {
namespace {

using Kind = LoadRequest::Kind;

Result<Scene> scene_for(const LoadRequest& request, Scene scene, const Scene& defaults) {
    if (request.kind == Kind::scene) return load_scene(request.file, request.overrides, defaults);
    if (request.kind == Kind::importance)
        return read_importance_map(request.file).map([&](ImportanceMap&& map) {
            scene.importance_file = request.file;
            scene.renderer.detail.factors.importance = std::make_shared<ImportanceMap>(std::move(map));
            return scene;
        });
    if (request.is_reload) return scene;
    scene.look.lights.clear();
    return Scene{
        .terrain = request.file, .camera = {.fov_degrees = scene.camera.fov_degrees}, .look = scene.look};
}

/// Whether both make the same world of the same file.
bool has_same_terrain(const Scene& scene, const Scene& other) {
    return is_same_file(scene.terrain, other.terrain) && scene.origin_m == other.origin_m &&
           scene.has_floor == other.has_floor &&
           settings_of({.import = scene.import}) == settings_of({.import = other.import});
}

}  // namespace

std::vector<FileWatch> watch_textures(const SceneMaterials& materials) {
    const std::vector<std::filesystem::path> files = materials.files();
    return {files.begin(), files.end()};
}

Result<Loaded> load(const LoadRequest& request, const InUse& in_use, const Scene& defaults,
                    const OpenTerrain& open_terrain) {
    const FileWatch watch(request.file);
    const Result<SceneText> text = request.kind == Kind::scene ? read_scene_text(request.file) : SceneText();
    if (!text) return tl::unexpected(text.error());
    return scene_for(request, in_use.scene, defaults).and_then([&](const Scene& scene) -> Result<Loaded> {
        Loaded loaded{scene, std::nullopt, watch, scene, *text, FileWatch(scene.terrain)};
        const bool is_scene_reload = request.kind == Kind::scene && request.is_reload;
        if (is_scene_reload)
            loaded.scene = merge_changes(in_use.as_saved, in_use.scene,
                                         with_baked_look(scene, in_use.terrain.world.appearance_info().look))
                               .scene;
        const bool is_scene_edit = is_scene_reload && (has_same_terrain(scene, in_use.scene) ||
                                                       has_same_terrain(scene, in_use.as_saved));
        loaded.keeps_heights = is_scene_edit || request.kind == Kind::materials;
        if (request.kind == Kind::importance ||
            (is_scene_edit && !needs_rebuilding(in_use.built, loaded.scene.materials)))
            return loaded;
        loaded.texture_watches = watch_textures(loaded.scene.materials);
        return (loaded.keeps_heights && in_use.terrain.cover_again ? in_use.terrain.cover_again
                                                                   : open_terrain)(loaded.scene)
            .map([&](Terrain&& terrain) {
                // The window's thread will want the ground under the eye, and must not wait for it.
                const glm::dvec3 eye_m = terrain.first_view.eye_m;
                terrain.world.height_at(terrain.world.info().nearest_on_map({eye_m.x, eye_m.z}));
                if (request.kind == Kind::materials) terrain.first_view = in_use.terrain.first_view;
                loaded.terrain = std::move(terrain);
                return std::move(loaded);
            });
    });
}

}  // namespace talus::viewer
