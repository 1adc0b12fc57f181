#include "talus/studio.hpp"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "core/failure.hpp"

namespace talus {
namespace {

/// A glTF faces south, so the eye sees its front and one side. The sun is over the eye's left shoulder.
constexpr double eye_azimuth_degrees = 220;
constexpr double framing_fov_degrees = 35;

double diagonal_of(const Bounds& box) {
    return std::max(glm::distance(box.low_m, box.high_m), 1e-6);
}

/// Higher for a flat model, which would be seen edge on.
glm::dvec3 way_to_eye(const Bounds& box) {
    const double tallness = std::min(5 * (box.high_m.y - box.low_m.y) / diagonal_of(box), 1.0);
    const double elevation = glm::radians(glm::mix(45.0, 20.0, tallness));
    const double azimuth = glm::radians(eye_azimuth_degrees);
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
            -std::cos(azimuth) * std::cos(elevation)};
}

/// The least at which every corner of the box is in the picture.
double framing_distance_m(const Bounds& box, const LookAt& view, const glm::dvec3& to_eye) {
    const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 1, 0), to_eye));
    const glm::dvec3 up = glm::cross(to_eye, right);
    const double rise = 0.95 * std::tan(glm::radians(view.fov_degrees) / 2);
    const double spread = rise * view.size_px.x / view.size_px.y;
    double distance_m = diagonal_of(box) / 2;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 shares(corner & 1, (corner >> 1) & 1, corner >> 2);
        const glm::dvec3 offset_m = glm::mix(box.low_m, box.high_m, shares) - view.target_m;
        const double depth_m = glm::dot(offset_m, to_eye);
        distance_m = std::max({distance_m, depth_m + std::abs(glm::dot(offset_m, right)) / spread,
                               depth_m + std::abs(glm::dot(offset_m, up)) / rise});
    }
    return distance_m;
}

/// The haze is that of a model 2 m across.
Appearance studio_appearance(double diagonal_m) {
    const Look look{
        .sun_azimuth_degrees = 255, .sun_elevation_degrees = 42, .haze_scale = std::min(2 / diagonal_m, 1.0)};
    return value_or_fail(make_appearance(
        {.layers = {{.name = "floor", .style = {.color = {0.25, 0.25, 0.25}, .shuffle = false}}},
         .look = look}));
}

}  // namespace

Bounds subject_bounds(const MadeModel& subject) {
    const ModelInfo& info = subject.model.info();
    const ModelRecipe& recipe = subject.recipe;
    const double scale = recipe.displacement_scale.value_or(glm::distance(info.low, info.high) / 50);
    const double outward = std::max(scale * (1 - recipe.midlevel), -scale * recipe.midlevel);
    const double room = recipe.displaces() ? outward : 0;
    return {info.low - room, info.high + room};
}

LookAt view_of_subject(const Bounds& subject, const SceneCamera& given) {
    LookAt view = given.applied_to({.target_m = (subject.low_m + subject.high_m) / 2.0});
    if (given.eye_m) return view;
    view.fov_degrees = given.fov_degrees.value_or(framing_fov_degrees);
    const glm::dvec3 to_eye = way_to_eye(subject);
    view.eye_m = view.target_m + to_eye * framing_distance_m(subject, view, to_eye);
    return view;
}

Result<Camera> make_camera(const LookAt& view, const std::optional<Bounds>& subject) {
    Result<Camera> camera = make_camera(view);
    if (camera && subject)
        camera->near_m = std::clamp(diagonal_of(*subject) / 200, min_near_m, camera->near_m);
    return camera;
}

Result<World> make_studio(const Bounds& subject, bool has_floor, WorldSettings settings) {
    return guarded([&] {
        const double diagonal_m = diagonal_of(subject);
        const int cells = has_floor ? 64 : 2;
        const double spacing_m = std::clamp(8 * diagonal_m, min_spacing_m, max_spacing_m);
        HeightGrid grid{.shape = {cells + 1, cells + 1, glm::dvec2(spacing_m)}, .voids = Voids::hole};
        grid.codes.resize(grid.shape.sample_count());
        if (!has_floor) grid.codes[grid.codes.size() / 2] = HeightGrid::void_code;

        // A gap keeps a flat underside from flickering. With no floor, it leaves room for an eye and for
        // water.
        const double gap_m = diagonal_m * (has_floor ? 1e-3 : 10);
        const glm::dvec3 corner_m = (subject.low_m + subject.high_m - cells * spacing_m) / 2.0;
        settings.origin_m = {corner_m.x, subject.low_m.y - gap_m, corner_m.z};
        return value_or_fail(
            value_or_fail(World::from_grid(grid, settings)).with(studio_appearance(diagonal_m)));
    });
}

}  // namespace talus
