#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>

#include "talus/georeference.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr int max_side_samples = 262'145;
/// The most that a grid, or a world that is built in memory, may hold. A larger map is baked to a file.
inline constexpr std::int64_t max_built_samples = std::int64_t{32'769} * 32'769;
inline constexpr double min_spacing_m = 1e-3;
inline constexpr double max_spacing_m = 1e5;
/// Heights lie within this of zero.
inline constexpr double max_height_m = 1e5;
/// A world can be placed this far from zero, along each axis.
inline constexpr double max_origin_m = 1e8;
/// The step to which heights are kept: under a millimetre, and exact for whole metres.
inline constexpr double fine_step_m = 1.0 / 1024;

/// Sample (column i, row j) stands at x = i * spacing_m[0] to the east, z = j * spacing_m[1] to the south.
struct GridShape {
    int width = 0;   ///< Samples in a row, from 2.
    int height = 0;  ///< Rows, from 2.
    glm::dvec2 spacing_m{1, 1};

    std::size_t sample_count() const { return static_cast<std::size_t>(width) * height; }
    /// From the first sample to the last, along x and z.
    glm::dvec2 extent_m() const { return spacing_m * glm::dvec2(width - 1, height - 1); }
};

/// Says whether a world of this shape can be baked, before any memory is spent on it.
[[nodiscard]] Result<> validate(const GridShape& shape);
/// The same, and whether it is within `max_built_samples`.
[[nodiscard]] Result<> validate_for_memory(const GridShape& shape);

/// Samples from `first` up to but not `end`.
struct SampleRect {
    glm::ivec2 first{0, 0};
    glm::ivec2 end{0, 0};
};

/// What becomes of samples that have no height.
enum class Voids : std::uint8_t {
    fill,  ///< They are filled smoothly from those around them.
    hole,  ///< Every cell that has one for a corner is a hole in the surface.
    /// Those with ground all round them are filled. Those that reach the map's edge or a mosaic's gap, from
    /// void to void and diagonally too, are holes.
    automatic
};

/// Heights as integers, which a world keeps exactly: metres = offset_m + step_m * code.
struct HeightGrid {
    /// Marks a sample with no height.
    static constexpr std::int32_t void_code = std::numeric_limits<std::int32_t>::min();

    GridShape shape;
    double offset_m = 0;
    double step_m = 1;
    std::vector<std::int32_t> codes;  ///< Row by row, from the north.
    /// How many of the codes were voids and are filled already. A world counts them, but cannot flag them.
    std::uint64_t filled_count = 0;
    Voids voids = Voids::automatic;
    std::optional<Georeference> georeference;
    /// For a mosaic: what each of its files covers. The samples outside all of them are its gaps.
    std::vector<SampleRect> coverage;
};

/// The nearest code for a grid with offset 0 and step `fine_step_m`. NaN gives a void; a height beyond
/// `max_height_m` gives a code that building a world refuses.
inline std::int32_t fine_code(double height_m) {
    // Choices among doubles and one conversion, so that a loop around this vectorises.
    constexpr double limit_m = 2 * max_height_m;
    const double above_m = height_m < -limit_m ? -limit_m : height_m;
    const double code = (above_m > limit_m ? limit_m : above_m) / fine_step_m;
    return static_cast<std::int32_t>(std::isnan(code) ? HeightGrid::void_code
                                                      : code + std::copysign(0.5, code));
}

}  // namespace talus
