#pragma once

#include <optional>
#include <span>

#include "talus/camera.hpp"
#include "viewer/panels/theme.hpp"

namespace talus::viewer {

/// Draws at the world's positions, over the terrain and under the panels. Nothing hides it.
class Sketch {
public:
    explicit Sketch(const Camera& camera);

    void line(glm::dvec3 from_m, glm::dvec3 to_m, ImU32 color, float width) const;
    /// With a dark edge, so that it shows on any ground.
    void path(std::span<const glm::dvec3> points_m, ImU32 color) const;
    void dot(glm::dvec3 point_m, ImU32 color, float radius) const;
    /// A marker of a fixed size on the screen, which stands on the point.
    void pin(glm::dvec3 point_m, ImU32 color) const;
    /// Left out if a corner is behind the eye.
    void triangle(std::span<const glm::dvec3, 3> corners_m, ImU32 color) const;

private:
    ImVec2 on_screen(const glm::dvec4& clip) const;
    std::optional<ImVec2> project(glm::dvec3 point_m) const;

    glm::dmat4 clip_from_world_;
    glm::dvec2 size_px_;
    ImDrawList& shapes_;
};

}  // namespace talus::viewer
