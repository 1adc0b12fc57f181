#pragma once

// The ways to decide how many triangles go where. docs/guides/detail.md says which to choose when.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "talus/height_grid.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr double max_factor = 64;
inline constexpr int max_patches_across = 256;
inline constexpr int max_importance_side_px = 16'384;
inline constexpr std::uint64_t min_triangle_budget = 1000;
/// Any less, and neighbouring chunks could be two levels apart.
inline constexpr double min_chunk_distance = 1.25;
inline constexpr double max_chunk_distance = 64;

/// Only `error` promises a bound. None cracks. The four factor rules run on the tessellation path, where the
/// hull shader finds each edge's factor from that edge alone; d is the distance to the edge's middle.
enum class Lod : std::uint8_t {
    error,        ///< Patches split until their stored error is within the pixel error.
    fixed,        ///< One factor everywhere.
    distance,     ///< From the greatest factor at `near_m` to the least at `far_m`.
    exponential,  ///< greatest * exp(-falloff_per_m * d).
    edge,         ///< The edge's length on screen over `edge_px`, as if it faced the eye.
    chunks,       ///< A quadtree of grids of 65x65 vertices, split by distance, on the grid path.
};

constexpr bool is_factor_rule(Lod lod) {
    return lod != Lod::error && lod != Lod::chunks;
}

/// How the tessellator rounds a factor. The fractional kinds slide new vertices in, so nothing pops, but the
/// ground swims. An even factor is at least 2, and an odd one at most 63.
enum class FactorSpacing : std::uint8_t { integer, fractional_odd, fractional_even };
enum class DistanceCurve : std::uint8_t { linear, smoothstep };
/// Of a patch's four edge factors.
enum class InsideFactor : std::uint8_t { maximum, mean };

/// A grey picture stretched over the map, row by row from the north.
struct ImportanceMap {
    glm::ivec2 size_px{0, 0};
    std::vector<std::uint8_t> values;
};

/// For the factor rules. A rule's factor is multiplied by the two modifiers, and then clamped.
struct FactorSettings {
    double least = 1;              ///< From 1 to `greatest`.
    double greatest = max_factor;  ///< 1 turns tessellation off.
    double fixed = 16;             ///< From 1 to 64.
    /// Each of these four that is left empty scales with the map, as `factor_reach` tells.
    std::optional<double> near_m;
    std::optional<double> far_m;
    std::optional<double> falloff_per_m;
    std::optional<double> cutoff_m;  ///< Beyond it the `edge` rule gives 1.
    DistanceCurve curve = DistanceCurve::linear;
    double edge_px = 8;  ///< From 0.5 to 1,000.

    FactorSpacing spacing = FactorSpacing::integer;
    InsideFactor inside = InsideFactor::maximum;
    double inside_scale = 1;  ///< From 0.1 to 4.

    /// Multiplies by 1 + this * the variance of the unit normals along the edge, which keeps cliffs and
    /// gullies. From 0, which is off, to 100.
    double normal_boost = 0;
    /// An edge follows the brightest pixel of the two patches beside it. White multiplies by
    /// `importance_strength`, black divides by it, and mid grey changes nothing. To repaint, set another map.
    std::shared_ptr<const ImportanceMap> importance;
    double importance_strength = 4;  ///< From 1 to 64.

    /// The most patches along the map's longer side, from 1 to 256. A patch is a power of two cells wide.
    /// If empty, from 4 to 64: as many as let a factor of 64 just reach the samples.
    std::optional<int> patches_across;

    bool operator==(const FactorSettings&) const = default;
};

/// What `Show::shaded` spends on a pixel.
enum class ShadingCost : std::uint8_t {
    low,     ///< One read for the normal, and no patterns.
    medium,  ///< Blended normals and broad patterns.
    full,    ///< Also the fine patterns that are seen near by.
};

/// Settings that belong to another rule than `lod` are checked, but have no effect.
struct Detail {
    Lod lod = Lod::error;
    /// For the `error` rule: new vertices blend in, so that nothing pops. The bound still holds.
    bool morph = false;
    /// 0 for no cap, or else at least 1,000. Under the `error` rule no frame has more: the error is relaxed
    /// evenly. The other rules lower their factors or their chunks' detail, as far as those can go. Water
    /// has the same cap again.
    std::uint64_t max_triangles = 0;
    FactorSettings factors;
    /// A chunk splits where the distance to its box is under this many times its width.
    double chunk_distance = 3;
    ShadingCost shading_cost = ShadingCost::full;
    /// For all instances together: 0 for no cap, or else at least 1,000. Their factors are lowered evenly,
    /// down to the base meshes.
    std::uint64_t max_model_triangles = 0;

    bool operator==(const Detail&) const = default;
};

enum class Quality : std::uint8_t { low, medium, high, ultra };

/// `detail` with a tier's budget, greatest factor and shading cost. `ultra` gives the defaults.
Detail with_quality(Detail detail, Quality quality);

struct FactorReach {
    double near_m = 0;
    double far_m = 0;
    double falloff_per_m = 0;
    double cutoff_m = 0;
    int patches_across = 0;
};

/// The figures that the settings give, or else those that suit the map.
FactorReach factor_reach(const FactorSettings& factors, const GridShape& shape);

/// As the tool's flags spell them.
const char* name_of(Lod lod);
const char* name_of(Quality quality);

[[nodiscard]] Result<> validate(const Detail& detail);

}  // namespace talus
