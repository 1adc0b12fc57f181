#include <algorithm>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/output_guard.hpp"
#include "inputs/inputs.hpp"
#include "inputs/layer_names.hpp"
#include "terminal/console.hpp"
#include "terminal/supervision.hpp"

namespace talus::tool {

#ifdef TALUS_WITH_RECAST
namespace {

std::optional<NavWater> wading_of(LoadedWorld& loaded, const Options& options) {
    const NavigationOptions& own = options.navigation;
    const SceneWater& given = options.scene.water;
    if (!given.is_on()) {
        if (own.water_max_depth_m || !own.water_costs.empty())
            throw UsageError("--water-max-depth and --water-cost need water; give --water-level");
        return std::nullopt;
    }
    if (given.kind() == WaterChoice::lake && given.others.region)
        loaded.notes.emplace_back(
            "a navmesh takes all ground under the lake's level as wet, beyond its region too");
    NavWater water{given.level_m.value_or(loaded.world.info().origin_m.y),
                   own.water_max_depth_m.value_or(NavWater().max_depth_m)};
    if (!own.water_costs.empty()) water.costs = own.water_costs;
    std::ranges::sort(water.costs, {}, &WaterCost::from_depth_m);
    return water;
}

Navmesh navmesh_of(LoadedWorld& loaded, const Options& options) {
    const World& world = loaded.world;
    NavSettings settings = options.navigation.settings;
    settings.agent.step_m =
        options.navigation.step_m.value_or(std::min(settings.agent.step_m, settings.agent.height_m));
    settings.water = wading_of(loaded, options);
    for (const auto& [name, cost] : options.navigation.layer_costs) {
        const auto layer = static_cast<std::size_t>(layer_named(world, name));
        settings.layer_costs.resize(std::max(settings.layer_costs.size(), layer + 1), 1);
        settings.layer_costs[layer] = cost;
    }
    return take<UsageError>(Navmesh::create(world, settings));
}

std::string why_no_route(const Route& route, const NavigationOptions& options, bool has_water) {
    const std::string way_out = fmt::format("it is too steep, in a hole{}{}; move it, or raise --reach",
                                            has_water ? ", in deep water" : "",
                                            options.layer_costs.empty() ? "" : ", on a forbidden layer");
    if (route.status == PathStatus::start_not_walkable)
        return fmt::format("the goal is unreachable: the agent cannot stand at the start, {},{}; {}",
                           options.from_m.x, options.from_m.y, way_out);
    if (route.status == PathStatus::goal_not_walkable)
        return fmt::format("the goal is unreachable: the agent cannot stand at {},{}; {}", options.to_m.x,
                           options.to_m.y, way_out);
    if (route.status == PathStatus::search_limit)
        return fmt::format(
            "the search found no route in {} tiles, and the goal may be unreachable; raise "
            "--max-tiles or --cell",
            route.searched_tiles);
    const glm::dvec3 end_m = route.points_m.back();
    return fmt::format(
        "the goal is unreachable: no way leads there; the search came as near as {:.1f},{:.1f}", end_m.x,
        end_m.z);
}

void note_if_moved(const char* end, glm::dvec2 given_m, glm::dvec3 used_m) {
    if (const double moved_m = std::hypot(used_m.x - given_m.x, used_m.z - given_m.y); moved_m > 0.01)
        print_message(
            "note", fmt::format("the {} was moved by {:.2f} m, to where the agent can stand", end, moved_m));
}

}  // namespace

void run_navmesh(const Options& options) {
    check_output_names(options, {{options.output}});
    LoadedWorld loaded = load_world(options);
    check_outputs(options, loaded, {{options.output}});
    const Navmesh navmesh = navmesh_of(loaded, options);
    const SavedNavmesh saved =
        take(navmesh.save(options.output, options.navigation.region, Supervision("building").callback()));
    const NavInfo& info = navmesh.info();
    print_line("tiles    {} of {:.6g} x {:.6g} m", saved.tiles, info.tile_m.x, info.tile_m.y);
    print_line("cells    {:.6g} x {:.6g} m", info.cell_m.x, info.cell_m.y);
    print_line("polygons {}", saved.polygons);
    print_line("bytes    {}", saved.bytes);
    print_line("origin   {},{},{}", info.origin_m.x, info.origin_m.y, info.origin_m.z);
    if (saved.polygons == 0) loaded.notes.emplace_back("nothing there is walkable for this agent");
    if (!saved.fits_one_mesh)
        loaded.notes.emplace_back(
            "one dtNavMesh cannot hold all these tiles at once; add them as they are needed, or give a "
            "smaller --region or a larger --cell");
    loaded.print_notes();
}

void run_path(const Options& options) {
    const NavigationOptions& own = options.navigation;
    LoadedWorld loaded = load_world(options);
    const Route route = take(navmesh_of(loaded, options).find_path(own.from_m, own.to_m, own.search));
    if (route.status != PathStatus::reached)
        throw std::runtime_error(why_no_route(route, own, options.scene.water.is_on()));
    for (const glm::dvec3 point_m : route.points_m)
        print_line("{:.6f} {:.6f} {:.6f}", point_m.x, point_m.y, point_m.z);
    loaded.print_notes();
    note_if_moved("start", own.from_m, route.points_m.front());
    note_if_moved("goal", own.to_m, route.points_m.back());
}
#else
void run_navmesh(const Options& /*options*/) {
    throw std::runtime_error("this build has no Recast and makes no navmesh; use the release build");
}

void run_path(const Options& /*options*/) {
    throw std::runtime_error("this build has no Recast and finds no path; use the release build");
}
#endif

}  // namespace talus::tool
