#include "flags/command_line.hpp"

#include <sstream>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "flags/declarations.hpp"
#include "flags/reconcile.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

/// Why a command does without a scene's water and models. Null if it has no need to say.
const char* scenery_left_out(const Invocation& invocation) {
    if (invocation.options.measures_error)
        return "only the terrain is drawn and judged, without the scene's water and models";
    if (invocation.command == run_bake || invocation.command == run_edit)
        return "a world stores no water or models; keep the scene, and make the new world its file";
    return invocation.command == run_export ? "an export leaves out the scene's water and [[model]] tables"
                                            : nullptr;
}

/// Works out what follows from the command and its flags together.
void settle(Invocation& invocation, const std::string& name) {
    Options& options = invocation.options;
    options.measures_error = invocation.command == run_check || options.compare;
    options.exports = invocation.command == run_export;
    reconcile(options);
    if (shows_model(options.scene) && (!options.takes_model || options.compare))
        fail(
            "'{}' is a model, and 'talus {}{}' takes a terrain; render, view, bench, info and "
            "export take models",
            options.scene.terrain.string(), name, options.compare ? " --compare" : "");
    if (const char* note = scenery_left_out(invocation);
        note && (options.scene.water.is_on() || !options.scene.models.empty()))
        options.notes.emplace_back(note);
}

}  // namespace

Invocation parse_command_line(int argument_count, const char* const* arguments) {
    Invocation invocation;
    CLI::App tool("Talus draws terrain within a promised pixel error.", "talus");
    tool.set_version_flag("--version", "talus " TALUS_VERSION);
    tool.require_subcommand(0, 1);
    for (const auto declare : {declare_world_commands, declare_edit, declare_query_commands,
                               declare_navigation_commands, declare_export, declare_drawing_commands})
        declare(tool, invocation);
    try {
        tool.parse(argument_count, arguments);
    } catch (const CLI::Success& help) {
        std::ostringstream text;
        tool.exit(help, text);
        print_result(text.str().substr(0, text.view().find_last_not_of('\n') + 1));
        return {};
    } catch (const CLI::ParseError& error) {
        const auto chosen = tool.get_subcommands();
        throw UsageError(std::string(error.what()) + "; see 'talus " +
                         (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help'");
    }
    if (!invocation.command) throw UsageError("no command was given; see 'talus --help'");
    settle(invocation, tool.get_subcommands()[0]->get_name());
    return invocation;
}

}  // namespace talus::tool
