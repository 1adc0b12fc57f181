#include "commands/commands.hpp"
#include "flags/command.hpp"
#include "flags/declarations.hpp"

namespace talus::tool {

void declare_query_commands(CLI::App& tool, Invocation& invocation) {
    const auto add_mark = [&](Command& command) {
        command.toggle("--mark-filled", invocation.options.marks_filled,
                       "Add ' filled' to an answer on ground that was made up to fill a void");
    };

    Command height(tool, invocation, "height", run_height,
                   "Answer each line 'x z' with the height there, or 'none'");
    height.input();
    height.file("POINTS", invocation.options.rows_file, "The lines to read, instead of standard input");
    height.toggle("--lonlat", invocation.options.lonlat,
                  "The lines are longitude and latitude, in WGS 84 degrees");
    add_mark(height);
    height.water().time("Water");
    height
        .choice<Asked>(
            "--surface", {"ground", "water", "top"},
            "Whose height: top is the higher one's (water if a flag for it is given, or else ground)",
            invocation.options.surface)
        ->group("Water");

    Command raycast(tool, invocation, "raycast", run_raycast,
                    "Answer each line 'ox oy oz dx dy dz' with the metres to the ground, or 'none'");
    raycast.input();
    raycast.file("RAYS", invocation.options.rows_file, "The lines to read, instead of standard input");
    raycast.number("--max-distance", "M", "Ground that is further along a ray counts as none",
                   invocation.options.max_distance_m, 0, max_coordinate_m);
    add_mark(raycast);

    Command sight(tool, invocation, "sight", run_sight,
                  "Answer each line 'x0 y0 z0 x1 y1 z1' with 'clear', 'blocked' or 'underground'");
    sight.input();
    sight.file("LINES", invocation.options.rows_file, "The lines to read, instead of standard input");
}

}  // namespace talus::tool
