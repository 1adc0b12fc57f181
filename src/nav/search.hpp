#pragma once

#include "nav/graph.hpp"

namespace talus::nav {

/// Polygons that lead from one place to another. The first portal is the start, and has no width.
struct Corridor {
    std::vector<Portal> portals;
    glm::dvec2 end_m{0, 0};  ///< On the last polygon.
};

/// A*, a polygon at a time. It enters each where the way on to the goal is shortest, so open ground gives a
/// straight line and not a walk between the middles of sides.
class Search {
public:
    explicit Search(Graph& graph);

    void start(Foothold from, Foothold to);
    /// Settles one polygon. False once that was the goal's, or none is left.
    bool advance();

    bool has_arrived() const { return nearest_ == goal_.node; }
    bool has_seen(int node) const { return node < std::ssize(visits_) && visits_[node].round == round_; }
    int steps() const { return steps_; }
    int steps_to_nearest() const { return steps_to_nearest_; }

    /// To the goal, or as near as it has come.
    Corridor corridor();

private:
    struct Visit {
        glm::dvec2 entry_m{0, 0};
        double cost = 0;
        double estimate = 0;  // Of the whole way.
        int parent = 0;
        int round = 0;  // It means nothing unless this is the current one.
        bool is_settled = false;
    };
    struct Candidate {
        double estimate = 0;
        int node = 0;
    };

    void offer(Foothold entry, double cost, int parent);

    Graph& graph_;
    double least_cost_;
    Foothold goal_;
    std::vector<Visit> visits_;  // By node.
    std::vector<Candidate> heap_;
    int round_ = 0;
    int steps_ = 0;
    int nearest_ = 0;
    double nearest_m_ = 0;
    int steps_to_nearest_ = 0;
};

/// Where the shortest line through a corridor crosses each portal, and then its end.
std::vector<glm::dvec2> pull_taut(const Corridor& corridor);

/// In the host's positions.
struct RouteEnd {
    glm::dvec2 position_m{0, 0};
    std::optional<double> height_m;
};

Route find_route(TileCache& cache, const RouteEnd& from, const RouteEnd& to, const PathSettings& settings);

}  // namespace talus::nav
