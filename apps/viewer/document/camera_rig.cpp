#include "viewer/document/camera_rig.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace talus::viewer {
namespace {

constexpr glm::dvec3 skyward(0, 1, 0);
/// Short of straight down, where the picture's up would be undefined.
constexpr double max_pitch = glm::radians(89.9);
/// At 60 frames a second this is under 2% of the altitude a frame, which morphing keeps free of pops. Near
/// the ground, getting somewhere matters more.
constexpr double altitudes_per_s = 1;
constexpr double walking_m_per_s = 3;
constexpr double hurry_factor = 4;
constexpr double wheel_factor = 1.2;
constexpr double orbit_radians_per_height = 3;

glm::dvec3 middle_of(const Bounds& box) {
    return (box.low_m + box.high_m) / 2.0;
}

}  // namespace

CameraRig::CameraRig(World world, const LookAt& view, const std::optional<Bounds>& model)
    : subject(model), world_(std::move(world)) {
    world_.height_at(world_.info().nearest_on_map({view.eye_m.x, view.eye_m.z}));  // So that it starts exact.
    go_to(view);
}

void CameraRig::set_world(World world) {
    world_ = std::move(world);
    keep_in_bounds();
}

void CameraRig::go_to(const LookAt& view) {
    fov_degrees = view.fov_degrees;
    eye_m_ = view.eye_m;
    const glm::dvec3 sight_m = view.target_m - view.eye_m;
    focus_m_ = std::max(glm::length(sight_m), clearance_m());
    face(sight_m);
    // Straight down, only the up direction tells which way the picture is turned.
    if (sight_m.x == 0 && sight_m.z == 0) {
        const glm::dvec3 ahead = sight_m.y < 0 ? view.up : -view.up;
        azimuth_ = ahead.x == 0 && ahead.z == 0 ? 0 : std::atan2(ahead.x, -ahead.z);
    }
    if (mode_ == CameraMode::walk && std::abs(altitude_m() - head_height_m) > 0.01) mode_ = CameraMode::fly;
    keep_in_bounds();
    set_mode(mode_);
}

void CameraRig::set_mode(CameraMode mode) {
    if (mode == CameraMode::walk && mode_ != mode)
        pitch_ = 0;  // Or a walker would start by facing their feet.
    mode_ = mode;
    if (mode == CameraMode::orbit) choose_pivot();
    keep_in_bounds();
}

void CameraRig::steer(const Steering& steering, double elapsed_s) {
    const bool orbits = mode_ == CameraMode::orbit;
    const glm::dvec3 pivot_m = eye_m_ + focus_m_ * forward();
    const glm::dvec2 turn =
        steering.turn * (orbits ? orbit_radians_per_height : 1.5 * glm::radians(fov_degrees));
    azimuth_ += turn.x;
    pitch_ = std::clamp(pitch_ - turn.y, -max_pitch, max_pitch);

    const double wheel = std::pow(wheel_factor, steering.wheel);
    if (!orbits) {
        pace = std::clamp(pace * wheel, min_pace, max_pace);
    } else if (wheel != 1 || turn != glm::dvec2(0)) {
        focus_m_ = std::max(focus_m_ / wheel, 2 * clearance_m());
        eye_m_ = pivot_m - focus_m_ * forward();
    }

    const glm::dvec3 level_forward = glm::cross(skyward, right());
    const glm::dvec3 heading = steering.move.x * right() +
                               (mode_ == CameraMode::walk ? 0 : steering.move.y) * skyward +
                               steering.move.z * (mode_ == CameraMode::fly ? forward() : level_forward);
    const double step_m = speed_m_per_s() * (steering.hurry ? hurry_factor : 1) * elapsed_s;
    eye_m_ += heading / std::max(glm::length(heading), 1.0) * step_m;

    const double picture_height_m =
        2 * std::tan(glm::radians(fov_degrees) / 2) * (orbits ? focus_m_ : 2 * altitude_m());
    eye_m_ += picture_height_m * (steering.pan.y * level_forward - steering.pan.x * right());

    const glm::dvec3 wanted_m = eye_m_;
    keep_in_bounds();
    if (orbits && eye_m_ != wanted_m) {
        // The eye slides over the ground that is in its way, and still faces the pivot.
        const glm::dvec3 sight_m = wanted_m + focus_m_ * forward() - eye_m_;
        focus_m_ = std::max(glm::length(sight_m), clearance_m());
        face(sight_m);
        keep_in_bounds();
    }
}

LookAt CameraRig::view() const {
    const glm::dvec2 spacing_m = world_.info().shape.spacing_m;
    const double steps_per_m =
        (subject ? clearance_m() : std::min(spacing_m.x, spacing_m.y)) < 0.5 ? 1e6 : 1e3;
    const auto rounded = [&](glm::dvec3 point_m) {
        return glm::round(point_m * steps_per_m) / steps_per_m + 0.0;
    };
    // Far enough off that rounding turns the view by a hundredth of a pixel.
    const double reach_m = std::max(focus_m_, 5e4 / steps_per_m);
    return {.eye_m = rounded(eye_m_),
            .target_m = rounded(eye_m_ + reach_m * forward()),
            .fov_degrees = fov_degrees};
}

double CameraRig::speed_m_per_s() const {
    if (mode_ == CameraMode::walk) return pace * walking_m_per_s;
    if (subject) return pace * std::max(glm::distance(eye_m_, middle_of(*subject)), clearance_m()) / 2;
    // With no floor, a camera that skims the ground would hardly move.
    return pace * altitudes_per_s * std::max({altitude_m(), 10 * clearance_m(), map_side_m() / 2000});
}

double CameraRig::altitude_m() const {
    return glm::distance(eye_m_, nearest_ground(eye_m_));
}

glm::dvec3 CameraRig::forward() const {
    return {std::sin(azimuth_) * std::cos(pitch_), std::sin(pitch_), -std::cos(azimuth_) * std::cos(pitch_)};
}

glm::dvec3 CameraRig::right() const {
    return {std::cos(azimuth_), 0, std::sin(azimuth_)};
}

glm::dvec3 CameraRig::nearest_ground(glm::dvec3 point_m) const {
    const glm::dvec2 at_m = world_.info().nearest_on_map({point_m.x, point_m.z});
    return {at_m.x, world_.estimate_height(at_m).value_or(HeightEstimate()).height_m, at_m.y};
}

double CameraRig::map_side_m() const {
    if (subject) return 4 * glm::distance(subject->low_m, subject->high_m);
    const WorldInfo& info = world_.info();
    return std::max({info.shape.extent_m().x, info.shape.extent_m().y, info.max_m - info.min_m});
}

double CameraRig::clearance_m() const {
    return std::min(0.5, map_side_m() / 200);
}

void CameraRig::face(glm::dvec3 direction) {
    azimuth_ = std::atan2(direction.x, -direction.z);
    pitch_ = std::clamp(std::atan2(direction.y, std::hypot(direction.x, direction.z)), -max_pitch, max_pitch);
}

void CameraRig::choose_pivot() {
    if (subject) {
        // As far along the view as the model's middle, so that the view does not turn.
        focus_m_ = std::max(glm::dot(middle_of(*subject) - eye_m_, forward()), 2 * clearance_m());
        return;
    }
    const double reach_m = altitude_m() + 2 * map_side_m();
    for (focus_m_ = clearance_m(); focus_m_ < reach_m; focus_m_ *= 1.01) {
        const glm::dvec3 point_m = eye_m_ + focus_m_ * forward();
        const glm::dvec3 ground_m = nearest_ground(point_m);
        if (ground_m.x == point_m.x && ground_m.z == point_m.z && point_m.y <= ground_m.y) return;
    }
    // Only sky is ahead, so turn to the middle of the map.
    const glm::dvec2 middle_m = world_.info().centre_m();
    const glm::dvec3 sight_m = nearest_ground({middle_m.x, 0, middle_m.y}) - eye_m_;
    focus_m_ = glm::length(sight_m);
    face(sight_m);
}

void CameraRig::keep_in_bounds() {
    // A guess at the ground must not move a camera that was placed with care.
    const glm::dvec2 under_m = world_.info().nearest_on_map({eye_m_.x, eye_m_.z});
    const bool is_exact = world_.estimate_height(under_m).value_or(HeightEstimate()).is_exact;
    const glm::dvec3 ground_m = nearest_ground(eye_m_);
    if (mode_ == CameraMode::walk) {
        eye_m_ = ground_m + head_height_m * skyward;
        return;
    }
    // Speed grows with distance, so a held key would soon leave the range of any number.
    const double leash_m = std::min(std::max(1000 * map_side_m(), 1000.0), max_coordinate_m / 8);
    eye_m_ = glm::clamp(eye_m_, ground_m - leash_m, ground_m + leash_m);
    if (is_exact) eye_m_.y = std::max(eye_m_.y, ground_m.y + clearance_m());
    focus_m_ = std::min(focus_m_, 2 * leash_m);
}

}  // namespace talus::viewer
