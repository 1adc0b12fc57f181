#include "inputs/materials.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "errors.hpp"

namespace talus::tool {
namespace {

LoadedMaterials load_scene_materials(const SceneMaterials& materials, [[maybe_unused]] const MapFrame& map,
                                     const std::optional<Look>& look) {
#ifdef TALUS_WITH_GDAL
    return take(load_materials(materials, map, look));
#else
    if (const auto files = materials.files(); !files.empty())
        fail(
            "this build has no GDAL and cannot read '{}'; bake the scene with the release build, "
            "and open the .talus file",
            files.front().string());
    AppearanceSettings settings = settings_without_pictures(materials);
    settings.look = look;
    return {take(make_appearance(settings))};
#endif
}

}  // namespace

World noting_hidden_paint(World world, LoadLog& log) {
    for (const std::string& name : world.appearance_info().hidden_paint)
        log.notes.push_back(
            name.empty()
                ? "the paint of a layer with no name is hidden, since that layer is gone; the world keeps it"
                : fmt::format("the paint of '{}' is hidden, since no layer has that name; the world "
                              "keeps it, and a layer of that name shows it",
                              name));
    return world;
}

Appearance appearance_of(const Scene& scene, const MapFrame& map, const std::optional<World>& baked,
                         const std::optional<Look>& look, LoadLog& log) {
    if (scene.materials.empty()) {
        if (scene.materials != SceneMaterials())
            log.notes.emplace_back("[materials] has no effect without a [[layer]] or a color-map");
        return take(baked ? with_look(baked->appearance(), look) : make_appearance({.look = look}));
    }
    if (baked && !baked->appearance_info().layers.empty())
        log.notes.push_back(fmt::format("the scene's materials replace the world's own {} layers",
                                        baked->appearance_info().layers.size()));
    const LoadedMaterials loaded = load_scene_materials(scene.materials, map, look);
    log.add(loaded);
    return loaded.appearance;
}

World with_materials(const World& world, const Scene& scene, LoadLog& log) {
    if (scene.materials == SceneMaterials()) return world;
    const MapFrame map{world.info().shape, world.info().georeference};
    return take(world.with(appearance_of(scene, map, world, world.appearance_info().look, log)));
}

bool gives_look(const Options& options) {
    return is_scene_file(options.input) ||
           std::ranges::any_of(options.overrides, is_baked_setting, &Setting::name);
}

World with_given_look(const World& world, const Options& options, LoadLog& log) {
    if (!gives_look(options)) return noting_hidden_paint(world, log);
    const Scene scene = scene_on(world, options);
    const MapFrame map{world.info().shape, world.info().georeference};
    return noting_hidden_paint(take(world.with(appearance_of(scene, map, world, scene.look, log))), log);
}

Scene scene_on(const World& world, const Options& options) {
    return with_baked_look(options.scene, world.appearance_info().look);
}

}  // namespace talus::tool
