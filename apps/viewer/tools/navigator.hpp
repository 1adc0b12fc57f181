#pragma once

#include <deque>

#include "viewer/notices.hpp"
#include "viewer/tools/mesh_view.hpp"

namespace talus::viewer {

/// An agent that walks where it is sent, and the navmesh that it walks on. Searching and building happen on
/// other threads. It knows no window.
class Navigator {
public:
    enum class State : std::uint8_t { absent, standing, searching, walking, stuck };

    bool shows_mesh = false;
    double speed_m_per_s = 1;

    Navigator(const LiveWorld& world, Notices& notices);

    /// The agent stays only on the same map.
    void set_world(const LiveWorld& world, bool is_same_map);
    const Agent& agent() const { return agent_; }
    void set_agent(const Agent& agent);
    /// False, with a notice, if there can be no navmesh.
    bool check_availability();

    /// Places the agent, if there is none or it cannot leave its place, and otherwise sends it there.
    void point_at(glm::dvec3 ground_m);
    void remove_agent();
    /// For each frame. It never waits.
    void update(const Camera& camera, double elapsed_s);

    State state() const { return state_; }
    bool is_walking() const { return state_ == State::walking; }
    /// Why it is stuck.
    const std::string& trouble() const { return trouble_; }
    /// From where the agent is, to its goal if there is a way. Empty with no agent.
    const std::deque<glm::dvec3>& way_m() const { return way_m_; }
    std::optional<glm::dvec3> goal_m() const { return goal_m_; }
    const MeshView& mesh() const { return mesh_; }

private:
    void forget_navmesh();
    void search_again();
    void take_route(const Result<Route>& route);
    void walk(double distance_m);

    LiveWorld world_;
    Surface surface_;
    Notices& notices_;
    Agent agent_;
    std::shared_ptr<const Pathfinder> pathfinder_;  // Made when first needed.
    MeshView mesh_;
    State state_ = State::absent;
    std::string trouble_;
    bool is_stranded_ = false;
    std::deque<glm::dvec3> way_m_;
    std::optional<glm::dvec3> goal_m_;
    std::uint64_t revision_ = 0;
    BackgroundJob<Result<Route>> search_;
};

}  // namespace talus::viewer
