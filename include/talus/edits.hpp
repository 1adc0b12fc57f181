#pragma once

// What can be done to a world while it is in use. Positions and heights are the host's. Edits are worked out
// with the five operations that IEEE 754 rounds exactly, so one gives the same samples on every machine.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "talus/glm_layout.hpp"
#include "talus/result.hpp"

namespace talus {

/// The most samples that one edit may cover, and that a stamp may have.
inline constexpr std::int64_t max_edit_samples = std::int64_t{4097} * 4097;
inline constexpr std::size_t max_road_points = 4096;

/// A disc. It must hold at least one sample.
struct Brush {
    glm::dvec2 centre_m{0, 0};
    double radius_m = 0;
    double softness = 0.5;  ///< The outer share of the radius, over which it fades out: from 0 to 1.

    bool operator==(const Brush&) const = default;
};

/// A bowl whose centre drops by `depth_m`, with the crest of its rim at `radius_m`. The rim runs out half as
/// far again, and nothing changes beyond twice that. A radius of a cell's diagonal or more always works.
/// Displacement comes on top: where rules of slope choose the layers, it may change a cell further out.
struct Crater {
    glm::dvec2 centre_m{0, 0};
    double radius_m = 0;
    double depth_m = 0;
    double rim = 0.2;   ///< Its height, as a share of the depth: from 0 to 1.
    double scorch = 1;  ///< From 0 to 1.

    bool operator==(const Crater&) const = default;
};

struct Raise {
    Brush brush;
    double by_m = 0;

    bool operator==(const Raise&) const = default;
};

struct Lower {
    Brush brush;
    double by_m = 0;

    bool operator==(const Lower&) const = default;
};

struct Flatten {
    Brush brush;
    std::optional<double> height_m;  ///< If empty, that of the ground at the centre.
    double strength = 1;             ///< The share of the way there: from 0 to 1.

    bool operator==(const Flatten&) const = default;
};

struct Smooth {
    Brush brush;
    double strength = 1;  ///< From 0 to 1.
    int reach_cells = 2;  ///< Each sample becomes the mean of those this near along both axes: 1 to 64.

    bool operator==(const Smooth&) const = default;
};

enum class StampMode : std::uint8_t {
    add,
    replace,
    highest,  ///< The higher of the stamp and the ground.
    lowest
};

/// A heightmap, laid on the ground as a rectangle with its corner samples at the corners.
struct Stamp {
    glm::dvec2 centre_m{0, 0};
    glm::dvec2 extent_m{0, 0};     ///< Along its rows, and across them.
    glm::ivec2 size{0, 0};         ///< Samples in a row, and rows: from 2.
    std::vector<float> heights_m;  ///< Row by row. Beside a NaN the ground stays as it is.
    StampMode mode = StampMode::add;
    glm::dvec2 along{1, 0};  ///< The (x, z) direction of its rows, of any length.
    double softness = 0;     ///< The share of the way to its centre over which its edges fade: from 0 to 1.

    bool operator==(const Stamp&) const = default;
};

/// A bed that is level from side to side, along a smooth curve through the points. So that no cell under it
/// tilts, the samples are levelled for a cell's diagonal beyond its width.
struct Road {
    /// From 2 to `max_road_points`. A NaN height stands for the ground's, and such a point must be on the
    /// map.
    std::vector<glm::dvec3> points_m;
    double width_m = 0;
    double shoulder_m = 0;     ///< On each side, over which it blends into the ground.
    std::optional<int> layer;  ///< To paint the bed with.
    std::string layer_name;    ///< Instead of `layer`, as for `Paint`.

    bool operator==(const Road&) const = default;
};

/// Paint lies over the control maps and rules, at the resolution of the heights. It covers scorch marks.
struct Paint {
    Brush brush;
    int layer = 0;        ///< With the built-in materials: 0 for plants, 1 for rock and 2 for snow.
    double strength = 1;  ///< From 0 to 1.
    /// Unless it is empty, it chooses the layer instead. An edit that is stored or sent should have it, since
    /// a number means another layer once one is inserted.
    std::string layer_name;

    bool operator==(const Paint&) const = default;
};

/// Every cell that has a corner within the radius becomes a hole.
struct Hole {
    glm::dvec2 centre_m{0, 0};
    double radius_m = 0;
    bool closes = false;  ///< Brings the ground back instead.

    bool operator==(const Hole&) const = default;
};

using Edit = std::variant<Crater, Raise, Lower, Flatten, Smooth, Stamp, Road, Paint, Hole>;

/// Whether its numbers are in range, whatever the world.
[[nodiscard]] Result<> validate(const Edit& edit);

/// For a network or a journal: a crater takes 50 bytes. Later releases read them too.
[[nodiscard]] Result<std::vector<std::byte>> encode_edit(const Edit& edit);
/// Safe on any bytes.
[[nodiscard]] Result<Edit> decode_edit(std::span<const std::byte> bytes);

}  // namespace talus
