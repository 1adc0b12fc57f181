#include "commands/commands.hpp"
#include "flags/command.hpp"
#include "flags/declarations.hpp"

namespace talus::tool {

void declare_world_commands(CLI::App& tool, Invocation& invocation) {
    Options& options = invocation.options;

    Command generate(tool, invocation, "generate", run_generate, "Make a world of procedural mountains");
    generate.output("The .talus file to write");
    generate.flag("--samples", "N", "Samples along each side (2049)",
                  [&](Value value) { options.generate.samples = count_of(value, 2, max_side_samples); });
    generate.number("--spacing", "M", "Metres between samples (2)", options.generate.spacing_m, min_spacing_m,
                    max_spacing_m);
    generate.flag("--seed", "S", "Which mountains (1)",
                  [&](Value value) { options.generate.seed = seed_of(value); });

    Command(tool, invocation, "bake", run_bake,
            "Import a heightmap, a mosaic of several or a scene into a .talus world")
        .input()
        .more_inputs()
        .baked_look()
        .output("The .talus file to write");
    Command(tool, invocation, "info", run_info, "Describe a heightmap, a world or a model")
        .input()
        .or_model()
        .json()
        .toggle("--verify", options.verify, "Read the whole world against its checksums");
}

}  // namespace talus::tool
