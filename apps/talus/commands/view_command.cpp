#include "commands/commands.hpp"
#include "errors.hpp"

#ifdef TALUS_WITH_VIEWER
#include "inputs/edit_inputs.hpp"
#include "inputs/materials.hpp"
#include "inputs/staging.hpp"
#include "terminal/console.hpp"
#include "terminal/interruption.hpp"
#include "viewer/viewer.hpp"

namespace talus::tool {
namespace {

template <class Open>
Result<std::invoke_result_t<Open>> as_result(Open open) try {
    return open();
} catch (const std::exception& failure) {
    return tl::unexpected(Error{failure.what()});
}

viewer::Terrain terrain_of(const Staged& staged) {
    return {.world = staged.world,
            .first_view = staged.view(),
            .notes = staged.notes,
            .models = staged.models,
            .subject = staged.subject,
            .files = staged.files};
}

viewer::Terrain covered(const World& bare, const Scene& scene, LoadLog log) {
    const World world = with_materials(bare, scene, log);
    ReadModels read = take(read_models(scene.models));
    log.add(read);
    viewer::Terrain terrain = terrain_of(stage(scene, {std::move(log), world}, std::move(read.made)));
    terrain.cover_again = [bare](const Scene& edited) {
        return as_result([&] { return covered(bare, edited, {}); });
    };
    return terrain;
}

Result<viewer::Terrain> open_terrain(const Scene& scene, const WorldSettings& settings) {
    return as_result([&] {
        if (shows_model(scene)) return terrain_of(stage_subject(scene, settings));
        const LoadedWorld loaded = load_terrain(scene, settings);
        return covered(loaded.world, scene, {loaded.notes, loaded.files});
    });
}

Result<viewer::ReadStamp> open_stamp(const std::filesystem::path& file) {
    // Twice as fine as the ground under the widest brush.
    constexpr std::int64_t max_samples = std::int64_t{1025} * 1025;
    return as_result([&] {
        LoadLog log;  // Its notes tell of its scale, which the brush replaces.
        Stamp stamp = read_stamp(file, max_samples, log);
        stretch_heights(stamp, 1);
        log.files.push_back(file);
        return viewer::ReadStamp{std::move(stamp), std::move(log.files)};
    });
}

/// Those that change the picture, and are no part of a scene.
std::vector<Setting> flags_beside_scene(const vulkan::OffscreenSettings& given) {
    std::vector<Setting> flags;
    if (!given.device.empty()) flags.push_back({"device", given.device});
    if (given.renderer.memory_bytes != vulkan::RendererSettings().memory_bytes)
        flags.push_back({"memory", std::to_string(given.renderer.memory_bytes >> 20)});
    return flags;
}

}  // namespace

void run_view(const Options& options) {
    // First, so that nobody waits for an import only to hear that there is no display.
    const viewer::Desktop desktop = take(viewer::Desktop::connect());
    const viewer::FileWatch scene_watch(options.input);
    const viewer::FileWatch terrain_watch(options.scene.terrain);
    viewer::Opening opening{options.input,
                            options.overrides,
                            options.defaults,
                            options.scene,
                            take(open_terrain(options.scene, options.world)),
                            scene_watch,
                            terrain_watch};
    opening.scene = with_baked_look(opening.scene, opening.terrain.world.appearance_info().look);
    opening.terrain.notes.insert(opening.terrain.notes.end(), options.notes.begin(), options.notes.end());
    const Interruption interruption;
    take(viewer::run_viewer(
        desktop, std::move(opening),
        {.device = options.offscreen.device,
         .validate = options.offscreen.validate,
         .memory_bytes = options.offscreen.renderer.memory_bytes,
         .render_flags = flags_beside_scene(options.offscreen),
         .open_terrain = [settings =
                              options.world](const Scene& scene) { return open_terrain(scene, settings); },
         .open_stamp = open_stamp,
         .open_models = read_models,
         .on_notice =
             [](const viewer::Notice& notice) {
                 print_message(notice.is_problem ? "warning" : "note", notice.text);
             },
         .should_stop = [&] { return interruption.requested(); }}));
}

}  // namespace talus::tool
#else
void talus::tool::run_view(const Options& /*options*/) {
    throw std::runtime_error(
        "this build has no window; use the release build, or draw a picture with 'talus render'");
}
#endif
