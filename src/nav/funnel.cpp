#include "nav/plane.hpp"
#include "nav/search.hpp"

namespace talus::nav {
namespace {

struct Bend {
    std::size_t portal = 0;
    glm::dvec2 at_m{0, 0};
};

/// Narrows the view from a bend, portal by portal, until one of its sides crosses the other. The last portal
/// is the end.
Bend next_bend(std::span<const Portal> portals, const Bend& apex) {
    constexpr double touching_m = 1e-7;
    std::optional<Bend> left;
    std::optional<Bend> right;
    const auto leftwards = [&](const Bend& side, glm::dvec2 point_m) {
        return turn(side.at_m - apex.at_m, point_m - apex.at_m);
    };
    for (std::size_t index = apex.portal + 1; index < portals.size(); ++index) {
        const Portal& portal = portals[index];
        // A portal that the apex lies on is passed without moving.
        if (!left && glm::distance(nearest_on_segment(apex.at_m, portal.left_m, portal.right_m), apex.at_m) <
                         touching_m)
            continue;
        if (left && leftwards(*left, portal.right_m) > 0) return *left;
        if (right && leftwards(*right, portal.left_m) < 0) return *right;
        if (!left || leftwards(*left, portal.left_m) <= 0) left = {index, portal.left_m};
        if (!right || leftwards(*right, portal.right_m) >= 0) right = {index, portal.right_m};
    }
    return {portals.size() - 1, portals.back().left_m};
}

glm::dvec2 crossing_m(const Portal& portal, glm::dvec2 from_m, glm::dvec2 to_m) {
    const glm::dvec2 side_m = portal.right_m - portal.left_m;
    const double closing = turn(to_m - from_m, side_m);
    const bool runs_along = std::abs(closing) <= 1e-9 * glm::length(side_m) * glm::distance(from_m, to_m);
    const double fraction =
        runs_along ? 0 : std::clamp(turn(portal.left_m - from_m, side_m) / closing, 0.0, 1.0);
    return nearest_on_segment(glm::mix(from_m, to_m, fraction), portal.left_m, portal.right_m);
}

}  // namespace

std::vector<glm::dvec2> pull_taut(const Corridor& corridor) {
    std::vector<Portal> portals = corridor.portals;
    portals.push_back({.left_m = corridor.end_m, .right_m = corridor.end_m});
    std::vector<glm::dvec2> points_m{portals.front().left_m};
    for (Bend bend{0, points_m.front()}; points_m.size() < portals.size();) {
        bend = next_bend(portals, bend);
        while (points_m.size() < bend.portal)
            points_m.push_back(crossing_m(portals[points_m.size()], points_m.back(), bend.at_m));
        points_m.push_back(bend.at_m);
    }
    return points_m;
}

}  // namespace talus::nav
