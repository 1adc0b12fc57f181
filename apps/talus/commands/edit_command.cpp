#include <fmt/core.h>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/output_guard.hpp"
#include "inputs/inputs.hpp"
#include "inputs/materials.hpp"
#include "talus/live_world.hpp"
#include "terminal/supervision.hpp"

namespace talus::tool {
namespace {

void apply_planned(const PlannedEdit& planned, LiveWorld& world, LoadLog& log) {
    const std::string flag = fmt::format("--{} {}", planned.flag.name, planned.flag.text);
    try {
        if (!take(world.apply(planned.make(world.now(), log))).region)
            log.notes.push_back(flag + " changed nothing");
    } catch (const std::exception& failure) {
        fail("{}: {}", flag, failure.what());
    }
}

}  // namespace

void run_edit(const Options& options) {
    if (options.edits.empty())
        throw UsageError(
            "no edit was given; give one such as --crater X,Z,RADIUS,DEPTH, or see 'talus edit --help'");
    WorldOutput output(options, "edit");
    LoadedWorld loaded = load_terrain(options.scene, options.world);
    LiveWorld world(with_given_look(loaded.world, options, loaded), {.undo_bytes = 0});
    for (const PlannedEdit& planned : options.edits) apply_planned(planned, world, loaded);
    const Provenance provenance = output.check(loaded);
    {
        Supervision supervision("saving");
        take(world.now().save(options.output, output.checking_at_end(supervision), provenance));
    }
    loaded.add_notes(options.notes);
    loaded.print_notes();
}

}  // namespace talus::tool
