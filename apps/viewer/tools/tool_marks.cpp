#include "viewer/tools/tool_marks.hpp"

#include <numbers>

#include "viewer/tools/sketch.hpp"

namespace talus::viewer {
namespace {

constexpr ImU32 mesh_color = IM_COL32(40, 170, 255, 64);
constexpr ImU32 mesh_edge_color = IM_COL32(150, 220, 255, 110);
constexpr ImU32 agent_color = IM_COL32(255, 255, 255, 255);
constexpr ImU32 way_color = IM_COL32(255, 226, 70, 255);

void draw_ring(const Sketch& sketch, const Surface& surface, glm::dvec3 centre_m, double radius_m,
               ImU32 color) {
    constexpr int sides = 64;
    std::array<glm::dvec3, sides + 1> ring_m{};
    for (int corner = 0; corner <= sides; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / sides;
        ring_m[corner] =
            on_ground(surface, centre_m + radius_m * glm::dvec3(std::cos(angle), 0, std::sin(angle)));
    }
    sketch.path(ring_m, color);
}

void draw_brush(const Sketch& sketch, const Toolbox& toolbox) {
    const std::optional<Tool> tool = toolbox.tool();
    const std::optional<glm::dvec3> cursor_m = toolbox.cursor_m();
    if (!tool || !cursor_m) return;
    const BrushSettings& settings = toolbox.sculptor.settings;
    sketch.dot(on_ground(toolbox.surface(), *cursor_m), accent_color, em(0.15f));
    if (tool == Tool::agent) return;
    draw_ring(sketch, toolbox.surface(), *cursor_m,
              tool == Tool::road ? settings.road_width_m / 2 : settings.radius_m, accent_color);
}

void draw_road(const Sketch& sketch, const Toolbox& toolbox) {
    if (toolbox.tool() != Tool::road) return;
    std::vector<glm::dvec3> points_m = toolbox.sculptor.road_points_m();
    if (const std::optional<glm::dvec3> cursor_m = toolbox.cursor_m()) points_m.push_back(*cursor_m);
    sketch.path(points_m, accent_color);
    for (const glm::dvec3 point_m : toolbox.sculptor.road_points_m())
        sketch.dot(point_m, accent_color, em(0.3f));
}

void draw_polygon(const Sketch& sketch, const SeenPolygon& polygon) {
    for (std::size_t corner = 0; corner < polygon.outline.size(); ++corner) {
        const SeenPolygon::Point& from = polygon.outline[corner];
        const SeenPolygon::Point& to = polygon.outline[(corner + 1) % polygon.outline.size()];
        if (!from.is_in_sight || !to.is_in_sight) continue;
        if (polygon.centre.is_in_sight)
            sketch.triangle(std::array{polygon.centre.position_m, from.position_m, to.position_m},
                            mesh_color);
        sketch.line(from.position_m, to.position_m, mesh_edge_color, 1);
    }
}

void draw_agent(const Sketch& sketch, const Navigator& navigator) {
    if (navigator.way_m().empty()) return;
    sketch.path(std::vector(navigator.way_m().begin(), navigator.way_m().end()), way_color);
    if (const std::optional<glm::dvec3> goal_m = navigator.goal_m())
        sketch.dot(*goal_m, navigator.state() == Navigator::State::stuck ? problem_color : way_color,
                   em(0.35f));
    sketch.pin(navigator.way_m().front(), agent_color);
}

}  // namespace

void show_tool_marks(const Toolbox& toolbox, const Camera& camera) {
    const Sketch sketch(camera);
    for (const SeenPolygon& polygon : toolbox.navigator.mesh().polygons()) draw_polygon(sketch, polygon);
    draw_agent(sketch, toolbox.navigator);
    draw_road(sketch, toolbox);
    draw_brush(sketch, toolbox);
}

}  // namespace talus::viewer
