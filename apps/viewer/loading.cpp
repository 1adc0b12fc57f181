#include "loading.hpp"

#include <algorithm>

#include "talus/picture_files.hpp"

namespace talus::viewer {
namespace {

Result<Scene> scene_for(const LoadRequest& request, Scene scene, const Scene& defaults) {
    if (request.kind == LoadRequest::Kind::scene)
        return load_scene(request.file, request.overrides, defaults);
    if (request.kind == LoadRequest::Kind::importance)
        return read_importance_map(request.file).map([&](ImportanceMap&& map) {
            scene.importance_file = request.file;
            scene.detail.factors.importance = std::make_shared<ImportanceMap>(std::move(map));
            return scene;
        });
    if (request.is_reload) return scene;
    return Scene{
        .terrain = request.file, .camera = {.fov_degrees = scene.camera.fov_degrees}, .look = scene.look};
}

/// Whether both make the same world of the same file.
bool has_same_terrain(const Scene& scene, const Scene& other) {
    return is_same_file(scene.terrain, other.terrain) &&
           std::ranges::equal(
               settings_of({.import = scene.import}), settings_of({.import = other.import}),
               [](const Setting& a, const Setting& b) { return a.name == b.name && a.text == b.text; });
}

}  // namespace

Result<Loaded> load(const LoadRequest& request, const Scene& in_use, const Scene& defaults,
                    const OpenTerrain& open_terrain) {
    FileWatch watch(request.file);
    return scene_for(request, in_use, defaults).and_then([&](const Scene& scene) -> Result<Loaded> {
        const bool keeps_terrain = request.kind == LoadRequest::Kind::importance ||
                                   (request.kind == LoadRequest::Kind::scene && request.is_reload &&
                                    has_same_terrain(scene, in_use));
        if (keeps_terrain) return Loaded{scene, std::nullopt, watch};
        return open_terrain(scene).map(
            [&](Terrain&& terrain) { return Loaded{scene, std::move(terrain), watch}; });
    });
}

}  // namespace talus::viewer
