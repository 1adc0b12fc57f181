#include <iostream>

#include "command_line.hpp"
#include "core/failure.hpp"
#include "report.hpp"
#include "scene.hpp"
#include "talus/picture_files.hpp"

namespace talus::compare {
namespace {

void print_message(std::string_view kind, std::string_view text) {
    std::cerr << "talus_compare: " << kind << ": " << text << '\n';
}

void write_pictures(const Lineup& lineup, const NamedCamera& view, const std::filesystem::path& folder) {
    for (const auto& [name, contender] : lineup.entrants) {
        OutputFile file =
            value_or_fail(OutputFile::create(folder / fmt::format("{}-{}.png", view.name, name)));
        value_or_fail(write_png(file, contender->picture(view.camera)));
        value_or_fail(file.commit());
    }
}

void run(const Options& options) {
    const World world = value_or_fail(World::open(options.world));
    if (!suits_views(world.info()))
        print_message("note", "the views are placed for canyon-bench.tif, and may miss this world");
    if (!options.pictures.empty()) std::filesystem::create_directories(options.pictures);
    const Lineup lineup = make_lineup(world, options.settings, options.only);
    for (const auto& [name, reason] : lineup.left_out)
        print_message("note", fmt::format("{} is left out: {}", name, reason));

    Report report{options.settings.size_px, options.rounds};
    for (const NamedCamera& view : benchmark_views(options.settings.size_px)) {
        report.views.push_back({view.name, time_view(lineup.entrants, view.camera, options.rounds)});
        if (!options.pictures.empty()) write_pictures(lineup, view, options.pictures);
    }
    std::cout << (options.json ? as_json(report, lineup) : as_table(report, lineup)) << std::flush;
    if (!std::cout) fail("cannot write the report to stdout");
}

}  // namespace
}  // namespace talus::compare

int main(int argument_count, char** arguments) {
    using namespace talus::compare;
    try {
        const auto parsed = parse_command_line(argument_count, arguments);
        if (const Exit* exit = std::get_if<Exit>(&parsed)) return exit->status;
        run(std::get<Options>(parsed));
        return 0;
    } catch (const std::exception& error) {
        print_message("error", error.what());
        return 1;
    }
}
