#include <numbers>
#include <unordered_set>

#include "core/failure.hpp"
#include "nav/ground_patch.hpp"
#include "nav/search.hpp"

namespace talus::nav {
namespace {

/// Spreads from the goal while the search runs. A goal on a mesa or an island is then known to be
/// unreachable without a search of all the rest of the map.
class GoalFlood {
public:
    explicit GoalFlood(int goal) : queue_{goal}, seen_{goal} {}

    bool is_enclosed() const { return !has_met_ && next_ == queue_.size(); }

    void advance(Graph& graph, const Search& search) {
        if (has_met_ || is_enclosed()) return;
        const int node = queue_[next_++];
        has_met_ = search.has_seen(node);
        for (const Portal& portal : graph.portals(node))
            if (seen_.insert(portal.node).second) queue_.push_back(portal.node);
    }

private:
    std::vector<int> queue_;
    std::unordered_set<int> seen_;
    std::size_t next_ = 0;
    bool has_met_ = false;
};

PathStatus explore(Graph& graph, Search& search, Foothold from, Foothold to) {
    constexpr int steps_a_flood_step = 8;
    constexpr int patience_steps = 1000;
    GoalFlood flood(to.node);
    bool is_enclosed = false;
    search.start(from, to);
    while (search.advance()) {
        if (graph.is_cut_short()) return is_enclosed ? PathStatus::unreachable : PathStatus::search_limit;
        if (search.steps() % steps_a_flood_step == 0) flood.advance(graph, search);
        is_enclosed = flood.is_enclosed() && !graph.is_cut_short();
        // With no way there, it goes on only while it still comes nearer.
        if (is_enclosed && search.steps() > 2 * search.steps_to_nearest() + patience_steps) break;
    }
    return search.has_arrived() ? PathStatus::reached : PathStatus::unreachable;
}

double cost_along(const Graph& graph, std::span<const Portal> portals, std::span<const glm::dvec2> points_m) {
    double cost = 0;
    for (std::size_t leg = 0; leg < portals.size(); ++leg)
        cost += graph.cost(portals[leg].node) * glm::distance(points_m[leg], points_m[leg + 1]);
    return cost;
}

/// A search aims at its goal, so where the way leads elsewhere, its corridor bends at corners that are no
/// wall's. Searching each stretch of it again, aimed at that stretch's end, takes those bends out.
Corridor straighten(Graph& graph, Search& search, const Corridor& corridor, std::size_t stretch) {
    const std::vector<glm::dvec2> points_m = pull_taut(corridor);
    const std::span<const Portal> portals = corridor.portals;
    Corridor result{{portals.front()}, corridor.end_m};
    for (std::size_t first = 0; first + 1 < portals.size(); first += stretch) {
        const std::size_t last = std::min(first + stretch, portals.size() - 1);
        const std::span<const Portal> old = portals.subspan(first, last + 1 - first);
        const std::array ends_m{points_m[first], points_m[last + 1]};
        search.start({old.front().node, ends_m[0]}, {old.back().node, ends_m[1]});
        while (search.steps() < 16 * std::ssize(old) && search.advance()) {
        }
        const Corridor other = search.corridor();
        const bool is_better =
            search.has_arrived() && cost_along(graph, other.portals, pull_taut(other)) <
                                        cost_along(graph, old, std::span(points_m).subspan(first));
        const std::span<const Portal> chosen = is_better ? other.portals : old;
        result.portals.insert(result.portals.end(), chosen.begin() + 1, chosen.end());
    }
    return result;
}

void lay_out(const Graph& graph, const Corridor& corridor, Route& path) {
    const std::vector<glm::dvec2> points_m = pull_taut(corridor);
    const glm::dvec2 start_m = graph.site().layout.info.region.from_m + points_m[0];
    path.points_m = {{start_m.x, graph.height_m({corridor.portals[0].node, points_m[0]}), start_m.y}};
    for (std::size_t leg = 0; leg < corridor.portals.size(); ++leg) {
        const int node = corridor.portals[leg].node;
        graph.tile(node).drape(graph.site(), graph.polygon(node), points_m[leg], points_m[leg + 1],
                               path.points_m);
    }
    for (std::size_t index = 1; index < path.points_m.size(); ++index)
        path.length_m += glm::distance(path.points_m[index - 1], path.points_m[index]);
    path.cost = cost_along(graph, corridor.portals, points_m);
}

glm::dvec2 place_of(const Site& site, const char* name, const RouteEnd& end) {
    const bool is_finite = std::isfinite(end.position_m.x + end.position_m.y + end.height_m.value_or(0));
    const std::optional<glm::dvec2> place_m = site.world.info().on_map(end.position_m);
    if (!is_finite) fail("the route's {} is not finite", name);
    if (!place_m) {
        const Region& map = site.layout.info.region;
        fail("the route's {} at {}, {} is off the map, which spans {}, {} to {}, {}", name, end.position_m.x,
             end.position_m.y, map.from_m.x, map.from_m.y, map.to_m.x, map.to_m.y);
    }
    return *place_m;
}

/// The corner of a room is 1.4 radii from where the agent can stand, and the outline may have cut it off too.
/// But a cell can be as wide as a street, so no end is taken that far from a cliff or a hole.
double default_reach_m(const Site& site, glm::dvec2 place_m) {
    const Layout& layout = site.layout;
    const glm::ivec2 cell = place_m / layout.info.cell_m;
    const glm::ivec2 tile = glm::min(cell / tile_cells, layout.info.tiles - 1);
    const glm::ivec2 at = cell - tile * tile_cells + layout.border_cells;
    const bool is_walkable = read_ground(site, tile).areas(at.x, at.y) < blocked_area;
    return std::numbers::sqrt2 * layout.settings.agent.radius_m +
           glm::length(is_walkable ? layout.info.cell_m : layout.info.fine_cell_m);
}

std::optional<Foothold> locate(Graph& graph, glm::dvec2 place_m, const RouteEnd& end,
                               const PathSettings& settings) {
    return graph.locate(place_m, end.height_m,
                        settings.reach_m ? *settings.reach_m : default_reach_m(graph.site(), place_m));
}

}  // namespace

Route find_route(TileCache& cache, const RouteEnd& from, const RouteEnd& to, const PathSettings& settings) {
    if (settings.max_tiles < 1)
        fail("a search may look at {} tiles; it needs at least 1", settings.max_tiles);
    const glm::dvec2 tile_m = cache.layout().info.tile_m;
    check_range("a route's reach", settings.reach_m.value_or(0), 0, std::min(tile_m.x, tile_m.y));
    Graph graph(cache, settings);
    const glm::dvec2 from_m = place_of(graph.site(), "start", from);
    const glm::dvec2 to_m = place_of(graph.site(), "goal", to);
    const std::optional<Foothold> start = locate(graph, from_m, from, settings);
    const std::optional<Foothold> goal = locate(graph, to_m, to, settings);

    Route path{.status = start ? PathStatus::goal_not_walkable : PathStatus::start_not_walkable};
    if (start && goal) {
        Search search(graph);
        path.status = explore(graph, search, *start, *goal);
        Corridor corridor = search.corridor();
        // The lengths share no factor, so that a bend at the end of one stretch lies within another.
        for (const std::size_t stretch : {13, 59, 23, 9})
            corridor = straighten(graph, search, corridor, stretch);
        lay_out(graph, corridor, path);
    }
    path.searched_tiles = graph.tile_count();
    return path;
}

}  // namespace talus::nav
