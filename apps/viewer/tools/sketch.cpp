#include "viewer/tools/sketch.hpp"

#include <utility>

namespace talus::viewer {
namespace {

constexpr ImU32 edge_color = IM_COL32(0, 0, 0, 150);

}  // namespace

Sketch::Sketch(const Camera& camera)
    : clip_from_world_(camera.clip_from_world()),
      size_px_(camera.size_px),
      shapes_(*ImGui::GetBackgroundDrawList()) {}

ImVec2 Sketch::on_screen(const glm::dvec4& clip) const {
    const glm::vec2 point_px = (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size_px_;
    return {point_px.x, point_px.y};
}

std::optional<ImVec2> Sketch::project(glm::dvec3 point_m) const {
    const glm::dvec4 clip = clip_from_world_ * glm::dvec4(point_m, 1);
    return clip.w >= clip.z ? std::optional(on_screen(clip)) : std::nullopt;
}

void Sketch::line(glm::dvec3 from_m, glm::dvec3 to_m, ImU32 color, float width) const {
    glm::dvec4 from = clip_from_world_ * glm::dvec4(from_m, 1);
    glm::dvec4 to = clip_from_world_ * glm::dvec4(to_m, 1);
    for (const glm::dvec4& plane : {glm::dvec4(0, 0, -1, 1), glm::dvec4(1, 0, 0, 1), glm::dvec4(-1, 0, 0, 1),
                                    glm::dvec4(0, 1, 0, 1), glm::dvec4(0, -1, 0, 1)}) {
        const double from_inside = glm::dot(from, plane);
        const double to_inside = glm::dot(to, plane);
        if (from_inside < 0 && to_inside < 0) return;
        if (from_inside < 0 || to_inside < 0)
            (from_inside < 0 ? from : to) = glm::mix(from, to, from_inside / (from_inside - to_inside));
    }
    shapes_.AddLine(on_screen(from), on_screen(to), color, width);
}

void Sketch::path(std::span<const glm::dvec3> points_m, ImU32 color) const {
    for (const auto& [own_color, width] : {std::pair(edge_color, em(0.3f)), std::pair(color, em(0.15f))})
        for (std::size_t end = 1; end < points_m.size(); ++end)
            line(points_m[end - 1], points_m[end], own_color, width);
}

void Sketch::dot(glm::dvec3 point_m, ImU32 color, float radius) const {
    const std::optional<ImVec2> centre = project(point_m);
    if (!centre) return;
    shapes_.AddCircleFilled(*centre, radius + em(0.1f), edge_color);
    shapes_.AddCircleFilled(*centre, radius, color);
}

void Sketch::pin(glm::dvec3 point_m, ImU32 color) const {
    const std::optional<ImVec2> foot = project(point_m);
    if (!foot) return;
    const ImVec2 head(foot->x, foot->y - em(1.3f));
    for (const auto& [own_color, radius] : {std::pair(edge_color, em(0.55f)), std::pair(color, em(0.42f))}) {
        shapes_.AddTriangleFilled(*foot, {head.x - radius, head.y}, {head.x + radius, head.y}, own_color);
        shapes_.AddCircleFilled(head, radius, own_color);
    }
}

void Sketch::triangle(std::span<const glm::dvec3, 3> corners_m, ImU32 color) const {
    const std::optional<ImVec2> a = project(corners_m[0]);
    const std::optional<ImVec2> b = project(corners_m[1]);
    const std::optional<ImVec2> c = project(corners_m[2]);
    if (!a || !b || !c) return;
    // Smoothed edges would show as seams between neighbours.
    const ImDrawListFlags flags =
        std::exchange(shapes_.Flags, shapes_.Flags & ~ImDrawListFlags_AntiAliasedFill);
    shapes_.AddTriangleFilled(*a, *b, *c, color);
    shapes_.Flags = flags;
}

}  // namespace talus::viewer
