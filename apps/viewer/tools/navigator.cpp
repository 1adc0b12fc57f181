#include "viewer/tools/navigator.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "viewer/tools/sculptor.hpp"

namespace talus::viewer {
namespace {

/// A run; on a coarse map, enough to be seen moving.
double suitable_speed_m_per_s(const LiveWorld& world) {
    return 5 * std::max(1.0, world.now().info().shape.spacing_m.x);
}

const char* words_for(PathStatus failure) {
    switch (failure) {
        case PathStatus::start_not_walkable:
            return "The agent cannot walk where it stands. Click to place it elsewhere";
        case PathStatus::goal_not_walkable:
            return "The goal is unreachable: the agent cannot stand there";
        case PathStatus::search_limit:
            return "The search gave up before it found a way. Try a nearer goal";
        default:
            return "The goal is unreachable: no way leads there";
    }
}

}  // namespace

Navigator::Navigator(const LiveWorld& world, Notices& notices)
    : speed_m_per_s(suitable_speed_m_per_s(world)), world_(world), surface_(world), notices_(notices) {}

void Navigator::set_world(const LiveWorld& world, bool is_same_map) {
    world_ = world;
    surface_ = Surface(world);
    if (!is_same_map) {
        remove_agent();
        speed_m_per_s = suitable_speed_m_per_s(world);
    }
    forget_navmesh();
}

void Navigator::set_agent(const Agent& agent) {
    agent_ = agent;
    forget_navmesh();
}

void Navigator::forget_navmesh() {
    pathfinder_.reset();
    mesh_.clear();
    search_again();
}

bool Navigator::check_availability() {
    if (pathfinder_) return true;
    const auto made = Pathfinder::create(world_, agent_);
    if (made) {
        pathfinder_ = *made;
    } else {
        notices_.warn(made.error());
    }
    return made.has_value();
}

void Navigator::point_at(glm::dvec3 ground_m) {
    if (state_ == State::absent || is_stranded_) {
        remove_agent();
        way_m_ = {ground_m};
        state_ = State::standing;
        return;
    }
    goal_m_ = ground_m;
    trouble_.clear();
    search_again();
}

void Navigator::remove_agent() {
    search_.cancel();
    state_ = State::absent;
    is_stranded_ = false;
    way_m_.clear();
    goal_m_.reset();
}

void Navigator::search_again() {
    if (!goal_m_) return;
    search_.cancel();
    way_m_.resize(1);
    state_ = State::searching;
}

void Navigator::update(const Camera& camera, double elapsed_s) {
    if (const std::uint64_t revision = world_.revision(); std::exchange(revision_, revision) != revision)
        search_again();
    if (const std::optional<Result<Route>> route = search_.take()) take_route(*route);
    if ((shows_mesh || state_ == State::searching) && !check_availability()) {
        shows_mesh = false;
        remove_agent();
    }

    if (state_ == State::searching && goal_m_ && !search_.is_running())
        search_.start([pathfinder = pathfinder_, from_m = way_m_.front(),
                       to_m = *goal_m_](const std::stop_token& stop) {
            return pathfinder->find_path({from_m.x, from_m.z}, {to_m.x, to_m.z}, stop);
        });
    if (state_ == State::walking) walk(speed_m_per_s * elapsed_s);
    if (!way_m_.empty()) way_m_.front() = on_ground(surface_, way_m_.front());
    if (goal_m_) goal_m_ = on_ground(surface_, *goal_m_);

    if (!shows_mesh) {
        mesh_.clear();
    } else if (const Result<> shown = mesh_.update(pathfinder_, surface_, camera); !shown) {
        notices_.warn(shown.error());
        shows_mesh = false;
    }
}

void Navigator::take_route(const Result<Route>& route) {
    is_stranded_ = route && route->status == PathStatus::start_not_walkable;
    if (route && route->status == PathStatus::reached) {
        way_m_.insert(way_m_.end(), route->points_m.begin(), route->points_m.end());
        state_ = State::walking;
        if (!trouble_.empty()) notices_.dismiss_problems();
        trouble_.clear();
        return;
    }
    state_ = State::stuck;
    // Each edit brings another search, and mostly the same answer.
    const std::string trouble = route ? words_for(route->status) : route.error().message;
    if (std::exchange(trouble_, trouble) != trouble) notices_.warn({trouble});
}

void Navigator::walk(double distance_m) {
    for (; way_m_.size() > 1; way_m_.pop_front()) {
        const double leg_m = glm::distance(way_m_[0], way_m_[1]);
        if (leg_m > distance_m) {
            way_m_[0] += (way_m_[1] - way_m_[0]) * (distance_m / leg_m);
            return;
        }
        distance_m -= leg_m;
    }
    state_ = State::standing;
    goal_m_.reset();
    notices_.tell(fmt::format("The agent has arrived at {:.1f}, {:.1f}", way_m_[0].x, way_m_[0].z));
}

}  // namespace talus::viewer
