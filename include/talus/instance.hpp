#pragma once

// A model in a place, and how its triangles are divided there.

#include <glm/ext/quaternion_double.hpp>

#include "talus/detail.hpp"
#include "talus/model.hpp"

namespace talus {

enum class PatchShape : std::uint8_t {
    flat,
    phong,  ///< Quadratic: three quarters of the way to the corners' tangent planes.
    pn      ///< Cubic: it meets each corner's normal.
};

/// The first four are the terrain's factor rules.
enum class MeshRule : std::uint8_t {
    fixed,
    distance,
    exponential,
    edge,
    texels  ///< By the displacement's texels along an edge, wherever the eye is.
};

/// The order of a triangle's corners, seen from its front.
enum class Winding : std::uint8_t { counter_clockwise, clockwise };

/// As the tool's flags spell it.
const char* name_of(MeshRule rule);

struct Tessellation {
    PatchShape shape = PatchShape::pn;
    MeshRule rule = MeshRule::edge;
    /// Distances that are left empty scale with the instance. The normal boost, the importance map and
    /// `patches_across` are for terrain alone.
    FactorSettings factors{.spacing = FactorSpacing::fractional_odd};
    double texels_per_segment = 1;  ///< For the `texels` rule: from 1/16 to 1,024.
    Winding winding = Winding::counter_clockwise;

    bool operator==(const Tessellation&) const = default;
};

/// Which of a model's animations plays. It loops, and is at `start_s` + `speed` * the view's time.
struct Playback {
    int animation = -1;  ///< -1 for none.
    double start_s = 0;
    double speed = 1;
};

struct Instance {
    Model model;
    glm::dvec3 position_m{0, 0, 0};  ///< Of the model's origin, among the host's positions.
    glm::dquat rotation{1, 0, 0, 0};
    double scale_m = 1;  ///< For a unit of the model: from 1e-6 to 1e6.
    Tessellation tessellation;
    double displacement_scale = 1;  ///< Multiplies the model's own: from -100 to 100.
    Playback playback;
    /// For a host that animates by itself, instead of `playback`: the model's space from each node's.
    std::vector<glm::mat4> model_from_node;
    bool casts_shadow = true;
};

[[nodiscard]] Result<> validate(const Tessellation& tessellation);
[[nodiscard]] Result<> validate(const Instance& instance);

struct Bounds {
    glm::dvec3 low_m{0, 0, 0};
    glm::dvec3 high_m{0, 0, 0};
};

/// Holds all of an instance at a time: posed, curved and displaced.
[[nodiscard]] Result<Bounds> bounds_of(const Instance& instance, double time_s = 0);

}  // namespace talus
