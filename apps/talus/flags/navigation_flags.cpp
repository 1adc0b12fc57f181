#include "commands/commands.hpp"
#include "flags/command.hpp"
#include "flags/declarations.hpp"
#include "flags/flag_values.hpp"

namespace talus::tool {
namespace {

constexpr double least_cost = 0.01;
constexpr double greatest_cost = 1000;

glm::dvec2 position_of(Value value) {
    const auto numbers = numbers_of(value, 2, "metres east and south, as X,Z");
    return {numbers[0], numbers[1]};
}

LayerCost layer_cost_of(Value value) {
    const std::size_t comma = value.text.rfind(',');
    if (comma == std::string::npos) refuse(value, "LAYER,COST, such as rock,3 or snow,never");
    const Setting cost{value.name, value.text.substr(comma + 1)};
    return {value.text.substr(0, comma),
            cost.text == "never" ? INFINITY : take<UsageError>(read_number(cost, least_cost, greatest_cost))};
}

WaterCost water_cost_of(Value value) {
    const char* expected = "DEPTH,COST, with a depth from 0 and a cost from 0.01 to 1000";
    const auto numbers = numbers_of(value, 2, expected);
    if (numbers[0] < 0 || numbers[1] < least_cost || numbers[1] > greatest_cost) refuse(value, expected);
    return {numbers[0], numbers[1]};
}

void declare_navmesh_settings(Command& command, NavigationOptions& options) {
    const auto number = [&](const char* name, const char* form, const char* help, auto& target, double low,
                            double high) {
        return command.number(name, form, help, target, low, high)->group("Navmesh");
    };
    Agent& agent = options.settings.agent;
    number("--agent-radius", "M", "How far it keeps from what it cannot walk on (0.4)", agent.radius_m, 0,
           1000);
    number("--agent-height", "M", "The room that it needs overhead (1.8)", agent.height_m, 0.01, 1000);
    number("--agent-step", "M", "The highest ledge that it climbs (0.4)", options.step_m, 0, 1000);
    number("--agent-slope", "DEGREES", "The steepest ground that it walks on (45)", agent.slope_degrees, 1,
           85);
    number("--cell", "M", "The side of the navmesh's cells (by the map and the agent)",
           options.settings.cell_m, min_spacing_m, max_spacing_m);
    command
        .repeated_flag("--layer-cost", "LAYER,COST|never",
                       "For a metre on this layer (1); repeat it for others",
                       [&](Value value) { options.layer_costs.push_back(layer_cost_of(value)); })
        ->group("Navmesh");
    command.water([](const std::string& name) { return name == "water" || name == "water-level"; });
    number("--water-max-depth", "M", "Nothing deeper is walkable (1)", options.water_max_depth_m, 0,
           max_coordinate_m)
        ->group("Water");
    command
        .repeated_flag("--water-cost", "DEPTH,COST",
                       "For a metre in water from this depth on (0,2 and 0.5,4)",
                       [&](Value value) { options.water_costs.push_back(water_cost_of(value)); })
        ->group("Water");
}

}  // namespace

void declare_navigation_commands(CLI::App& tool, Invocation& invocation) {
    NavigationOptions& options = invocation.options.navigation;

    Command navmesh(tool, invocation, "navmesh", run_navmesh,
                    "Write where an agent can walk, as a Detour navmesh");
    navmesh.input().output("The Detour tile set to write");
    navmesh.flag("--region", "X0,Z0,X1,Z1", "Only the tiles between these corners, in metres",
                 [&](Value value) { options.region = region_of(value); });
    declare_navmesh_settings(navmesh, options);

    Command path(tool, invocation, "path", run_path, "Find an agent's route, and write it as lines 'x y z'");
    path.input();
    path.flag("--from", "X,Z", "The start", [&](Value value) { options.from_m = position_of(value); })
        ->required();
    path.flag("--to", "X,Z", "The goal", [&](Value value) { options.to_m = position_of(value); })->required();
    path.number("--reach", "M", "How far an end may move to walkable ground (by the cell and the agent)",
                options.search.reach_m, 0, max_coordinate_m);
    path.flag("--max-tiles", "N", "The search gives up after this many (16384)",
              [&](Value value) { options.search.max_tiles = count_of(value, 1, 1 << 24); });
    declare_navmesh_settings(path, options);
}

}  // namespace talus::tool
