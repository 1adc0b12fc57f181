#pragma once

#include <limits>
#include <optional>

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "talus/glm_layout.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr int max_picture_side_px = 16'384;
inline constexpr double min_fov_degrees = 1;
inline constexpr double max_fov_degrees = 170;
inline constexpr double max_coordinate_m = 1e9;
inline constexpr double min_near_m = 1e-4;

/// How a host's depth buffer runs, from the camera's near plane to the far one.
struct DepthRange {
    bool reversed = true;  ///< From 1 to 0. Ordinary depth runs from 0 to 1.
    double far_m = std::numeric_limits<double>::infinity();  ///< Along the view axis.

    bool operator==(const DepthRange&) const = default;
};

/// A pinhole camera. Unrotated, it looks along -Z with +X to its right and +Y up.
struct Camera {
    glm::dvec3 eye_m{0, 0, 0};
    glm::dquat world_from_view{1, 0, 0, 0};
    glm::ivec2 size_px{1920, 1080};
    glm::dvec2 focal_px{935.307, 935.307};  ///< fx and fy.
    /// cx and cy, from the picture's top left corner. The first pixel's centre is at (0.5, 0.5).
    glm::dvec2 centre_px{960, 540};
    /// With the default `DepthRange`, depth is near_m over the distance along the view axis.
    double near_m = 0.05;
    /// Ground is drawn from this share of `near_m` on; a host gets it pressed onto the near plane. A ray
    /// that began between the mesh and the surface would meet neither, so with 1, which clips the ground like
    /// everything else, the promise lapses where the near plane cuts it. From 0.001 to 1.
    double ground_near_share = 1.0 / 16;

    /// The direction through a point of the picture, scaled to advance one metre along the view axis.
    glm::dvec3 ray(glm::dvec2 point_px) const;
    /// What places a host's objects among the terrain. Clip space has y up, for a viewport of negative
    /// height.
    glm::dmat4 clip_from_world() const;
    glm::dmat4 clip_from_world(const DepthRange& range) const;
    /// Where the ground is clipped.
    double ground_near_m() const;
    /// Vertical, as if the principal point were in the middle.
    double fov_degrees() const;

    bool operator==(const Camera&) const = default;
};

/// What a calibration knows of a pinhole, in the terms of `Camera`.
struct Intrinsics {
    std::optional<glm::dvec2> focal_px;   ///< fx and fy, in place of a field of view.
    std::optional<glm::dvec2> centre_px;  ///< cx and cy, in place of the picture's middle.

    bool operator==(const Intrinsics&) const = default;
};

/// The usual way to describe a camera.
struct LookAt {
    glm::dvec3 eye_m{0, 0, 0};
    glm::dvec3 target_m{0, 0, -1};
    glm::dvec3 up{0, 1, 0};   ///< A camera that looks straight down or up with +Y here gets north instead.
    double fov_degrees = 60;  ///< Vertical.
    glm::ivec2 size_px{1920, 1080};
    Intrinsics intrinsics{};
};

[[nodiscard]] Result<Camera> make_camera(const LookAt& look);

[[nodiscard]] Result<> validate(const Camera& camera);

}  // namespace talus
