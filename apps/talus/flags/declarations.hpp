#pragma once

// Each adds commands, with their flags, to the tool.

#include <CLI/CLI.hpp>

#include "flags/command_line.hpp"

namespace talus::tool {

void declare_world_commands(CLI::App& tool, Invocation& invocation);
void declare_edit(CLI::App& tool, Invocation& invocation);
void declare_query_commands(CLI::App& tool, Invocation& invocation);
void declare_navigation_commands(CLI::App& tool, Invocation& invocation);
void declare_export(CLI::App& tool, Invocation& invocation);
void declare_drawing_commands(CLI::App& tool, Invocation& invocation);

}  // namespace talus::tool
