#include "viewer/tools/sculptor.hpp"

#include <algorithm>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "talus/legend.hpp"

namespace talus::viewer {
namespace {

constexpr double dab_gap_radii = 0.25;
constexpr double dab_height_radii = 0.1;  // At full strength.
/// Longer than a click takes.
constexpr double first_repeat_s = 0.3;
constexpr double repeat_s = 0.1;

}  // namespace

std::optional<glm::dvec3> pick_ground(const Surface& surface, const Camera& camera, glm::dvec2 point_px) {
    const glm::dvec3 direction = glm::normalize(camera.ray(point_px));
    const RayHit hit = surface.raycast({camera.eye_m, direction}, Patience::none);
    if (!hit) return std::nullopt;
    return camera.eye_m + hit.distance_m * direction;
}

glm::dvec3 on_ground(const Surface& surface, glm::dvec3 point_m) {
    const GroundHeight ground = surface.height({point_m.x, point_m.z}, Patience::none);
    return {point_m.x, ground ? ground.height_m : point_m.y, point_m.z};
}

BrushSettings BrushSettings::suited_to(const GridShape& shape) {
    const double cell_m = std::max(shape.spacing_m.x, shape.spacing_m.y);
    const double least_m = 1.001 * glm::length(shape.spacing_m);
    const double side_m = std::max(shape.extent_m().x, shape.extent_m().y);
    const double greatest_m =
        std::max(std::min(side_m / 2, 256 * std::min(shape.spacing_m.x, shape.spacing_m.y)), 2 * least_m);
    return {.least_radius_m = least_m,
            .greatest_radius_m = greatest_m,
            .radius_m = std::clamp(std::min(16 * cell_m, side_m / 16), least_m, greatest_m),
            .road_width_m = std::clamp(3 * cell_m, least_m, greatest_m)};
}

Sculptor::Sculptor(Editor& editor)
    : settings(BrushSettings::suited_to(editor.world().now().info().shape)), editor_(editor) {
    keep_to_layers();
}

void Sculptor::keep_to_layers() {
    const std::vector<LayerInfo> before =
        std::exchange(layers_, editor_.world().now().appearance_info().layers);
    if (settings.layer < std::ssize(before) && !before[settings.layer].name.empty()) {
        const auto same = std::ranges::find(layers_, before[settings.layer].name, &LayerInfo::name);
        if (same != layers_.end()) settings.layer = static_cast<int>(same - layers_.begin());
    }
    // The legend knows the built-in materials too.
    const Legend legend = legend_of(Show::layers, 1, layers_);
    settings.layer = std::min(settings.layer, static_cast<int>(legend.entries.size()) - 1);
}

void Sculptor::update(Tool tool, const Pointing& pointing, std::optional<glm::dvec3> ground_m,
                      const Camera& camera, double elapsed_s) {
    if (!pointing.is_held || (stroke_ && stroke_->tool != tool)) stroke_.reset();
    if (!pointing.at_px) return;
    if (stroke_) {
        follow(*stroke_, *pointing.at_px, camera, elapsed_s);
        return;
    }
    if (!ground_m) return;
    if (tool == Tool::road) {
        if (pointing.is_pressed && road_points_m_.size() < max_road_points)
            road_points_m_.push_back(*ground_m);
    } else if (tool == Tool::crater || tool == Tool::stamp) {
        if (!pointing.is_pressed) return;
        const glm::dvec2 centre_m(ground_m->x, ground_m->z);
        editor_.begin_stroke();
        if (tool == Tool::crater) editor_.apply(edit_at(tool, centre_m, 0));
        if (tool == Tool::stamp && stamp) editor_.apply(stamp_at(stamp->shape, centre_m));
    } else if (pointing.is_held) {
        // A drag that began in the sky or in a hole starts where it meets the ground.
        editor_.begin_stroke();
        Stroke stroke{tool, Surface(editor_.world().now()), ground_m->y, *pointing.at_px, ground_m, *ground_m,
                      0};
        dab(stroke, *ground_m);
        stroke.until_repeat_s = first_repeat_s;
        stroke_ = std::move(stroke);
    }
}

void Sculptor::follow(Stroke& stroke, glm::dvec2 pointer_px, const Camera& camera, double elapsed_s) {
    // Along the pointer's way in the picture, so that ground behind a ridge is left alone.
    const glm::dvec2 from_px = std::exchange(stroke.pointer_px, pointer_px);
    const int steps = std::clamp(static_cast<int>(glm::distance(from_px, pointer_px)), 1, 512);
    stroke.until_repeat_s -= elapsed_s;
    for (int step = 1; step <= steps; ++step) {
        stroke.point_m = pick_ground(stroke.surface, camera,
                                     glm::mix(from_px, pointer_px, static_cast<double>(step) / steps));
        if (stroke.point_m &&
            glm::distance(*stroke.point_m, stroke.last_dab_m) >= dab_gap_radii * settings.radius_m)
            dab(stroke, *stroke.point_m);
    }
    if (stroke.point_m && stroke.until_repeat_s <= 0 && !editor_.is_busy()) dab(stroke, *stroke.point_m);
}

void Sculptor::dab(Stroke& stroke, glm::dvec3 point_m) {
    editor_.apply(edit_at(stroke.tool, {point_m.x, point_m.z}, stroke.level_m));
    stroke.last_dab_m = point_m;
    stroke.until_repeat_s = repeat_s;
}

Edit Sculptor::edit_at(Tool tool, glm::dvec2 centre_m, double level_m) const {
    const double radius_m = settings.radius_m;
    const double strength = settings.strength;
    const Brush brush{centre_m, radius_m, settings.softness};
    switch (tool) {
        case Tool::raise:
            return Raise{brush, dab_height_radii * strength * radius_m};
        case Tool::lower:
            return Lower{brush, dab_height_radii * strength * radius_m};
        case Tool::flatten:
            return Flatten{brush, level_m, strength};
        case Tool::smooth:
            // A wide brush is meant for wide bumps.
            return Smooth{brush, strength,
                          std::clamp(static_cast<int>(radius_m / settings.least_radius_m / 4), 1, 64)};
        case Tool::paint:
            return Paint{brush, settings.layer, strength};
        case Tool::hole:
        case Tool::mend:
            return Hole{centre_m, radius_m, tool == Tool::mend};
        default:
            return Crater{centre_m, radius_m, strength * radius_m};
    }
}

Stamp Sculptor::stamp_at(Stamp shape, glm::dvec2 centre_m) const {
    const double turn = glm::radians(settings.turn_degrees);
    shape.centre_m = centre_m;
    shape.extent_m *= 2 * settings.radius_m / std::max(shape.extent_m.x, shape.extent_m.y);
    shape.along = {std::cos(turn), std::sin(turn)};
    shape.softness = settings.softness;
    for (float& height_m : shape.heights_m)
        height_m *= static_cast<float>(settings.strength * settings.radius_m);
    return shape;
}

void Sculptor::take_back_road_point() {
    if (!road_points_m_.empty()) road_points_m_.pop_back();
}

void Sculptor::lay_road() {
    if (road_points_m_.size() < 2) return;
    Road road{std::exchange(road_points_m_, {}), settings.road_width_m, settings.road_width_m};
    // A picked height may be from a coarse tile.
    for (glm::dvec3& point_m : road.points_m) point_m.y = NAN;
    if (settings.paints_road) road.layer = settings.layer;
    editor_.begin_stroke();
    editor_.apply(std::move(road));
}

}  // namespace talus::viewer
