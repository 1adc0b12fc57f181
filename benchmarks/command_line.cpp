#include "command_line.hpp"

#include <array>

#include <CLI/CLI.hpp>

#include "lineup.hpp"

namespace talus::compare {

std::variant<Options, Exit> parse_command_line(int argument_count, char** arguments) {
    Options options;
    std::array size_px{options.settings.size_px.x, options.settings.size_px.y};
    CLI::App app(
        "Times Talus, the full-resolution mesh and Ogre's terrain in turn on three views of the canyon.",
        "talus_compare");
    app.footer("Ogre needs an X display: without one, run this under xvfb-run -a.");
    app.add_option("world", options.world, "A .talus file baked from canyon-bench.tif")
        ->type_name("FILE")
        ->required();
    app.add_option("--rounds", options.rounds, "Timed frames for each contender and view")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    app.add_option("--size", size_px, "The picture's size (1920x1080)")
        ->delimiter('x')
        ->check(CLI::Range(1, max_picture_side_px))
        ->option_text("WxH");
    app.add_option("--only", options.only, "Run only these, parted by commas; talus is the default path")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("NAME")
        ->check(CLI::IsMember(contender_names()));
    app.add_option("--pictures", options.pictures, "Write VIEW-CONTENDER.png there")->type_name("FOLDER");
    app.add_option("--device", options.settings.device, "A Vulkan device's index, or part of its name");
    app.add_flag("--validate", options.settings.validate,
                 "Use Vulkan's validation layer, which spoils the times");
    app.add_flag("--ogre-default-batches", options.settings.ogre_default_batches,
                 "Leave Ogre's batch sizes alone; the tuned ones suit a software driver");
    app.add_flag("--json", options.json, "Print JSON instead of a table");
    try {
        app.parse(argument_count, arguments);
    } catch (const CLI::ParseError& error) {
        return Exit{app.exit(error) == 0 ? 0 : 2};
    }
    options.settings.size_px = {size_px[0], size_px[1]};
    return options;
}

}  // namespace talus::compare
