
#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/output_guard.hpp"
#include "inputs/inputs.hpp"
#include "inputs/materials.hpp"
#include "inputs/sources.hpp"
#include "talus/url.hpp"
#include "terminal/supervision.hpp"

namespace talus::tool {
namespace {

LoadLog bake_world_again(const Options& options, WorldOutput& output) {
    LoadLog log;
    const World world = with_given_look(
        open_baked_world(options.scene.terrain, {.origin_m = options.scene.origin_m}), options, log);
    const Provenance provenance = output.check(log);
    Supervision supervision;
    const ProgressCallback progress = output.checking_at_end(supervision);
    if (const auto respaced = with_given_spacing(world, options.scene.import)) {
        take(bake(*respaced, options.output,
                  {world.info().origin_m, progress, world.appearance(), provenance}));
    } else {
        take(world.save(options.output, progress, provenance));
    }
    return log;
}

LoadLog bake_heightmaps(const Options& options, WorldOutput& output) {
    const Scene& scene = options.scene;
    std::vector<std::filesystem::path> paths{scene.terrain};
    paths.insert(paths.end(), options.more_inputs.begin(), options.more_inputs.end());
    Supervision supervision;
    const auto source = open_heightmaps(paths, scene.import, supervision.callback());
    BakeSettings settings{scene.origin_m.value_or(glm::dvec3(0)), output.checking_at_end(supervision)};
    LoadLog log{.files = source->files()};
    if (gives_look(options))
        settings.appearance = appearance_of(scene, {source->info().shape, source->info().georeference},
                                            std::nullopt, scene.look, log);
    settings.provenance = output.check(log);
    const Baked baked = take(bake(*source, options.output, settings));
    LoadLog whole{import_notes(*source, baked.hole_count, baked.filled_count)};
    whole.add(log);
    return whole;
}

void check_mosaic_input(const std::filesystem::path& path) {
    if (is_baked_world(path) || is_scene_file(path))
        fail<UsageError>("'{}' cannot be part of a mosaic; give only heightmaps",
                         file_name_of(path).string());
}

}  // namespace

void run_generate(const Options& options) {
    WorldOutput output(options, "generate");
    const auto source = take<UsageError>(mountain_source(options.generate));
    const Provenance provenance = output.check({});
    Supervision supervision;
    take(bake(*source, options.output,
              {.progress = output.checking_at_end(supervision), .provenance = provenance}));
}

void run_bake(const Options& options) {
    if (!options.more_inputs.empty()) check_mosaic_input(options.input);
    for (const std::filesystem::path& path : options.more_inputs) check_mosaic_input(path);
    WorldOutput output(options, "bake");
    LoadLog log =
        (is_baked_world(options.scene.terrain) ? bake_world_again : bake_heightmaps)(options, output);
    log.add_notes(options.notes);
    log.print_notes();
}

}  // namespace talus::tool
