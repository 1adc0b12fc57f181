#include "talus/detail.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/failure.hpp"
#include "talus/camera.hpp"

namespace talus {
namespace {

void check_range(const char* what, std::optional<double> value, double low, double high) {
    if (value && std::clamp(*value, low, high) != *value)
        fail("{} of {} is out of range; give one from {} to {}", what, *value, low, high);
}

void check_importance(const ImportanceMap& map) {
    if (glm::clamp(map.size_px, 1, max_importance_side_px) != map.size_px)
        fail("an importance map of {}x{} is out of range; give one from 1 to {} a side", map.size_px.x,
             map.size_px.y, max_importance_side_px);
    if (std::ssize(map.values) != map.size_px.x * map.size_px.y)
        fail("an importance map of {}x{} has {} values; give one a pixel", map.size_px.x, map.size_px.y,
             map.values.size());
}

void check_factors(const FactorSettings& factors) {
    check_range("a least factor", factors.least, 1, max_factor);
    check_range("a greatest factor", factors.greatest, 1, max_factor);
    if (factors.least > factors.greatest)
        fail(
            "the least factor, {}, is above the greatest, {}; lower --min-factor, or raise --max-factor or "
            "--quality",
            factors.least, factors.greatest);
    check_range("a fixed factor", factors.fixed, 1, max_factor);
    check_range("a near distance", factors.near_m, 0, max_coordinate_m);
    check_range("a far distance", factors.far_m, min_spacing_m, max_coordinate_m);
    if (factors.near_m && factors.far_m && *factors.near_m >= *factors.far_m)
        fail("the near distance, {} m, is not less than the far one, {} m; change one", *factors.near_m,
             *factors.far_m);
    check_range("a falloff", factors.falloff_per_m, 0, 1 / min_spacing_m);
    check_range("a cut-off distance", factors.cutoff_m, 0, max_coordinate_m);
    check_range("an edge length", factors.edge_px, 0.5, 1000);
    check_range("an inside scale", factors.inside_scale, 0.1, 4);
    check_range("a normal boost", factors.normal_boost, 0, 100);
    check_range("an importance strength", factors.importance_strength, 1, max_factor);
    check_range("a patch count", factors.patches_across.value_or(1), 1, max_patches_across);
    if (factors.importance) check_importance(*factors.importance);
}

}  // namespace

Detail with_quality(Detail detail, Quality quality) {
    struct Tier {
        std::uint64_t max_triangles;
        double greatest_factor;
        ShadingCost shading_cost;
    };
    constexpr std::array tiers{Tier{100'000, 4, ShadingCost::low}, Tier{300'000, 16, ShadingCost::medium},
                               Tier{1'000'000, 32, ShadingCost::full},
                               Tier{0, max_factor, ShadingCost::full}};
    const Tier& tier = tiers[static_cast<std::size_t>(std::min(quality, Quality::ultra))];
    detail.max_triangles = tier.max_triangles;
    detail.factors.greatest = tier.greatest_factor;
    detail.shading_cost = tier.shading_cost;
    return detail;
}

FactorReach factor_reach(const FactorSettings& factors, const GridShape& shape) {
    const double side_m = std::max(shape.extent_m().x, shape.extent_m().y);
    const double near_m = factors.near_m.value_or(std::min(side_m / 32, factors.far_m.value_or(side_m) / 2));
    return {.near_m = near_m,
            .far_m = factors.far_m.value_or(std::max(side_m, 2 * near_m)),
            // Down to 1 at about the map's diagonal, whatever the greatest factor.
            .falloff_per_m = factors.falloff_per_m.value_or(std::log(factors.greatest) / (1.5 * side_m)),
            .cutoff_m = factors.cutoff_m.value_or(4 * side_m),
            .patches_across = factors.patches_across.value_or(
                std::clamp((std::max(shape.width, shape.height) + 62) / 64, 4, 64))};
}

const char* name_of(Lod lod) {
    constexpr std::array names{"error", "fixed", "distance", "exponential", "edge", "chunks"};
    return lod <= Lod::chunks ? names[static_cast<std::size_t>(lod)] : "unknown";
}

const char* name_of(Quality quality) {
    constexpr std::array names{"low", "medium", "high", "ultra"};
    return quality <= Quality::ultra ? names[static_cast<std::size_t>(quality)] : "unknown";
}

Result<> validate(const Detail& detail) {
    return guarded([&] {
        const FactorSettings& factors = detail.factors;
        if (detail.lod > Lod::chunks || detail.shading_cost > ShadingCost::full ||
            factors.curve > DistanceCurve::smoothstep || factors.spacing > FactorSpacing::fractional_even ||
            factors.inside > InsideFactor::mean)
            fail("a choice among the detail settings is no known one; use the values of their enums");
        if (detail.max_triangles != 0 && detail.max_triangles < min_triangle_budget)
            fail("{} triangles are too few; allow at least {}, or 0 for no cap", detail.max_triangles,
                 min_triangle_budget);
        check_range("a chunk distance", detail.chunk_distance, min_chunk_distance, max_chunk_distance);
        check_factors(factors);
    });
}

}  // namespace talus
