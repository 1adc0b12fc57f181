#include "talus/camera.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/vector_double1.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/failure.hpp"
#include "view/depth_mapping.hpp"

namespace talus {
namespace {

/// False for NaN.
template <class Vector>
bool within(Vector values, double low, double high) {
    return glm::all(glm::greaterThanEqual(values, Vector(low))) &&
           glm::all(glm::lessThanEqual(values, Vector(high)));
}

void check_position(glm::dvec3 position_m, const char* name) {
    if (!within(position_m, -max_coordinate_m, max_coordinate_m))
        fail("the camera's {} is ({}, {}, {}); give three numbers within {:g} m of the origin", name,
             position_m.x, position_m.y, position_m.z, max_coordinate_m);
}

}  // namespace

glm::dvec3 Camera::ray(glm::dvec2 point_px) const {
    const glm::dvec2 on_plane = (point_px - centre_px) / focal_px;
    return glm::normalize(world_from_view) * glm::dvec3(on_plane.x, -on_plane.y, -1);
}

glm::dmat4 Camera::clip_from_world() const {
    return clip_from_world({});
}

glm::dmat4 Camera::clip_from_world(const DepthRange& range) const {
    const DepthMapping depth(range, near_m);
    const glm::dvec2 scale = 2.0 * focal_px / glm::dvec2(size_px);
    const glm::dvec2 shift = 2.0 * centre_px / glm::dvec2(size_px) - 1.0;
    const glm::dmat4 clip_from_view({scale.x, 0, 0, 0}, {0, scale.y, 0, 0},
                                    {-shift.x, shift.y, -depth.offset, -1}, {0, 0, depth.slope * near_m, 0});
    return glm::translate(clip_from_view * glm::mat4_cast(glm::conjugate(glm::normalize(world_from_view))),
                          -eye_m);
}

double Camera::ground_near_m() const {
    return std::max(near_m * ground_near_share, min_near_m);
}

double Camera::fov_degrees() const {
    return glm::degrees(2 * std::atan(size_px.y / (2 * focal_px.y)));
}

Result<Camera> make_camera(const LookAt& look) {
    return guarded([&] {
        check_position(look.eye_m, "eye");
        check_position(look.target_m, "target");
        check_position(look.up, "up direction");
        if (!within(glm::dvec1(look.fov_degrees), min_fov_degrees, max_fov_degrees))
            fail("a field of view of {} degrees is out of range; give one from {} to {}", look.fov_degrees,
                 min_fov_degrees, max_fov_degrees);
        if (glm::distance(look.eye_m, look.target_m) < 1e-9)
            fail("the camera's eye and target are the same point; move one of them");

        const glm::dvec3 forward = glm::normalize(look.target_m - look.eye_m);
        const auto along_view = [&](glm::dvec3 v) {
            return glm::length(glm::cross(forward, v)) <= 1e-9 * glm::length(v);
        };
        const glm::dvec3 up = look.up == LookAt().up && along_view(look.up) ? glm::dvec3(0, 0, -1) : look.up;
        if (along_view(up))
            fail("the camera's up direction is zero or along its line of sight; give another");

        const glm::dvec3 right = glm::normalize(glm::cross(forward, up));
        const double focal_px = look.size_px.y / (2 * std::tan(glm::radians(look.fov_degrees) / 2));
        const Camera camera{
            .eye_m = look.eye_m,
            .world_from_view = glm::quat_cast(glm::dmat3(right, glm::cross(right, forward), -forward)),
            .size_px = look.size_px,
            .focal_px = look.intrinsics.focal_px.value_or(glm::dvec2(focal_px)),
            .centre_px = look.intrinsics.centre_px.value_or(glm::dvec2(look.size_px) / 2.0)};
        value_or_fail(validate(camera));
        // As a focal length in millimetres, or as a fraction of the picture, would make it.
        if (look.intrinsics.focal_px && camera.fov_degrees() > max_fov_degrees + 1e-9)
            fail("an fy of {} spreads {} rows over more than {} degrees; give it in pixels",
                 camera.focal_px.y, look.size_px.y, max_fov_degrees);
        return camera;
    });
}

Result<> validate(const Camera& camera) {
    return guarded([&] {
        check_position(camera.eye_m, "eye");
        if (!within(glm::dvec2(camera.size_px), 1, max_picture_side_px))
            fail("a picture of {}x{} is out of range; give each side from 1 to {} pixels", camera.size_px.x,
                 camera.size_px.y, max_picture_side_px);
        if (!within(glm::dvec1(glm::length(camera.world_from_view)), 0.99, 1.01))
            fail("the camera's rotation is no unit quaternion; normalise it");
        if (!within(camera.focal_px, 1e-2, 1e7) || !within(camera.centre_px, -1e6, 1e6))
            fail("the camera's pinhole (fx {}, fy {}, cx {}, cy {}) is meaningless; give it in pixels",
                 camera.focal_px.x, camera.focal_px.y, camera.centre_px.x, camera.centre_px.y);
        if (!within(glm::dvec1(camera.near_m), min_near_m, max_coordinate_m))
            fail("a near plane at {} m is out of range; give one from {} to {:g} m", camera.near_m,
                 min_near_m, max_coordinate_m);
        if (!within(glm::dvec1(camera.ground_near_share), 1e-3, 1))
            fail("a ground_near_share of {} is out of range; give one from 0.001 to 1",
                 camera.ground_near_share);
    });
}

}  // namespace talus
