#include <fmt/core.h>

#include "commands.hpp"
#include "console.hpp"
#include "errors.hpp"
#include "inputs.hpp"
#include "interruption.hpp"
#include "reports.hpp"

namespace talus::tool {
namespace {

/// Commands know a world by its extension. This also keeps one from replacing its own heightmap.
void check_world_output(const std::filesystem::path& output) {
    std::error_code ignored;
    if (!has_extension(output, ".talus") && !is_other(std::filesystem::status(output, ignored)))
        throw UsageError(fmt::format("'{}' is no name for a world; end it in .talus", output.string()));
    check_outputs({}, {output});
}

/// Until now there was nothing to tidy up, so a signal ended the tool at once.
void save_world(const World& world, const std::filesystem::path& output) {
    const Interruption interruption;
    take(world.save(output, [&] { return interruption.requested(); }));
}

}  // namespace

void run_generate(const Options& options) {
    check_world_output(options.output);
    take<UsageError>(validate(GridShape{options.generate.samples, options.generate.samples}));
    save_world(take(World::from_grid(take(generate_mountains(options.generate)))), options.output);
}

void run_bake(const Options& options) {
    check_world_output(options.output);
    const LoadedWorld loaded = load_world(options);
    save_world(loaded.world, options.output);
    loaded.print_notes();
}

void run_info(const Options& options) {
    const LoadedWorld loaded = load_world(options);
    const WorldInfo& info = loaded.world.info();
    const GridShape& shape = info.shape;
    if (options.json) {
        print_result(info_json(info));
    } else {
        print_result(fmt::format("samples  {} x {}", shape.width, shape.height));
        print_result(fmt::format("spacing  {:.6g} x {:.6g} m", shape.spacing_m.x, shape.spacing_m.y));
        print_result(fmt::format("extent   {:.7g} x {:.7g} m", shape.extent_m().x, shape.extent_m().y));
        print_result(fmt::format("heights  {:.3f} to {:.3f} m", info.min_m, info.max_m));
        print_result(fmt::format("voids    {}", info.void_count));
        print_result(fmt::format("pyramid  {} tiles in {} levels", info.tile_count, info.level_count));
    }
    loaded.print_notes();
}

}  // namespace talus::tool
