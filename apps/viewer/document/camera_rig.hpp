#pragma once

#include <cstdint>

#include "talus/camera.hpp"
#include "talus/instance.hpp"
#include "talus/world.hpp"

namespace talus::viewer {

inline constexpr double head_height_m = 1.7;
inline constexpr double min_pace = 1.0 / 64;
inline constexpr double max_pace = 64;

enum class CameraMode : std::uint8_t { fly, orbit, walk };

/// What the user asks of the camera in one frame.
struct Steering {
    glm::dvec3 move{0, 0, 0};  ///< Right, up and forward, each from -1 to 1.
    /// Drags, right and down, in heights of the picture.
    glm::dvec2 turn{0, 0};
    glm::dvec2 pan{0, 0};
    double wheel = 0;  ///< Notches away from the user.
    bool hurry = false;
};

/// A level camera that stays above the ground, and moves faster the further it is from it. It waits for a
/// tile only when it is made.
class CameraRig {
public:
    double fov_degrees = LookAt().fov_degrees;
    double pace = 1;  ///< Multiplies the speed.
    /// A model that is shown by itself. Its size sets the speeds instead of the map's, and orbits go round
    /// it.
    std::optional<Bounds> subject;

    CameraRig(World world, const LookAt& view, const std::optional<Bounds>& model = {});

    /// Keeps the pose, as far as the new ground allows.
    void set_world(World world);
    /// Takes the pose and the field of view, without any roll. A walker takes off if the eye is not at head
    /// height.
    void go_to(const LookAt& view);

    CameraMode mode() const { return mode_; }
    /// An orbit goes round the ground in the middle of the picture. A walk starts on the ground below.
    void set_mode(CameraMode mode);

    void steer(const Steering& steering, double elapsed_s);

    /// To the millimetre, or finer on a fine map, so that short numbers give exactly this view.
    LookAt view() const;
    double speed_m_per_s() const;
    /// From the ground below, or from the map's nearest edge.
    double altitude_m() const;

private:
    glm::dvec3 forward() const;
    glm::dvec3 right() const;
    glm::dvec3 nearest_ground(glm::dvec3 point_m) const;
    double map_side_m() const;
    double clearance_m() const;
    void face(glm::dvec3 direction);
    void choose_pivot();
    void keep_in_bounds();

    World world_;
    CameraMode mode_ = CameraMode::fly;
    glm::dvec3 eye_m_{0, 0, 0};
    double azimuth_ = 0;  // In radians, clockwise from north.
    double pitch_ = 0;
    double focus_m_ = 1;  // To the point looked at, which an orbit goes round.
};

}  // namespace talus::viewer
