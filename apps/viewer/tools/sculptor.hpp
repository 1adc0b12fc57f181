#pragma once

#include "talus/camera.hpp"
#include "talus/surface.hpp"
#include "viewer/document/editor.hpp"
#include "viewer/tools/tools.hpp"

namespace talus::viewer {

/// The ground at a point of the picture, from the tiles that are at hand.
std::optional<glm::dvec3> pick_ground(const Surface& surface, const Camera& camera, glm::dvec2 point_px);
/// The point at the ground's height. Off the map and over a hole it keeps its own.
glm::dvec3 on_ground(const Surface& surface, glm::dvec3 point_m);

struct BrushSettings {
    /// From one that always holds a sample to one that stays quick.
    double least_radius_m = 1;
    double greatest_radius_m = 1;
    double radius_m = 1;
    double strength = 0.4;  ///< For a crater, its depth in radii; for a stamp, its height.
    double softness = 0.7;
    int layer = 1;
    double turn_degrees = 0;  ///< Of a stamp, clockwise from above.
    double road_width_m = 1;
    bool paints_road = true;

    /// Sizes that suit the map's samples.
    static BrushSettings suited_to(const GridShape& shape);
};

struct NamedStamp {
    std::string name;
    Stamp shape;  ///< As `OpenStamp` gives it.
};

/// Turns clicks and drags into edits. It knows no window.
class Sculptor {
public:
    BrushSettings settings;
    std::optional<NamedStamp> stamp;

    explicit Sculptor(Editor& editor);

    /// For when the editor has another world, whose layers may be fewer or in another order.
    void keep_to_layers();

    /// For each frame. `ground_m` is what the pointer is on.
    void update(Tool tool, const Pointing& pointing, std::optional<glm::dvec3> ground_m, const Camera& camera,
                double elapsed_s);
    /// Where the brush is, during a stroke.
    std::optional<glm::dvec3> stroke_point_m() const { return stroke_ ? stroke_->point_m : std::nullopt; }
    bool is_stroking() const { return stroke_.has_value(); }
    void end_stroke() { stroke_.reset(); }

    /// Of the road that is not laid yet.
    const std::vector<glm::dvec3>& road_points_m() const { return road_points_m_; }
    void take_back_road_point();
    void forget_road() { road_points_m_.clear(); }
    /// Nothing happens with fewer than two points.
    void lay_road();

private:
    struct Stroke {
        Tool tool;
        Surface surface;  ///< As it was at the start, or the brush would creep up its own heap.
        double level_m;
        glm::dvec2 pointer_px;
        std::optional<glm::dvec3> point_m;
        glm::dvec3 last_dab_m;
        double until_repeat_s;
    };

    void follow(Stroke& stroke, glm::dvec2 pointer_px, const Camera& camera, double elapsed_s);
    void dab(Stroke& stroke, glm::dvec3 point_m);
    Edit edit_at(Tool tool, glm::dvec2 centre_m, double level_m) const;
    Stamp stamp_at(Stamp shape, glm::dvec2 centre_m) const;

    Editor& editor_;
    std::vector<LayerInfo> layers_;  // Those that `settings.layer` counts among.
    std::optional<Stroke> stroke_;
    std::vector<glm::dvec3> road_points_m_;
};

}  // namespace talus::viewer
