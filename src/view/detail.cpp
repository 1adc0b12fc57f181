#include "talus/detail.hpp"

#include <algorithm>
#include <array>

#include "core/failure.hpp"
#include "talus/camera.hpp"
#include "view/factor_settings.hpp"

namespace talus {
namespace {

void check_importance(const ImportanceMap& map) {
    if (glm::clamp(map.size_px, 1, max_importance_side_px) != map.size_px)
        fail("an importance map of {}x{} is out of range; give one from 1 to {} a side", map.size_px.x,
             map.size_px.y, max_importance_side_px);
    if (std::ssize(map.values) != map.size_px.x * map.size_px.y)
        fail("an importance map of {}x{} has {} values; give one a pixel", map.size_px.x, map.size_px.y,
             map.values.size());
}

void check_factors(const FactorSettings& factors) {
    check_setting("a least factor", factors.least, 1, max_factor);
    check_setting("a greatest factor", factors.greatest, 1, max_factor);
    if (factors.least > factors.greatest)
        fail(
            "the least factor, {}, is above the greatest, {}; lower --min-factor, or raise --max-factor or "
            "--quality",
            factors.least, factors.greatest);
    check_setting("a fixed factor", factors.fixed, 1, max_factor);
    check_setting("a near distance", factors.near_m, 0, max_coordinate_m);
    check_setting("a far distance", factors.far_m, min_spacing_m, max_coordinate_m);
    if (factors.near_m && factors.far_m && *factors.near_m >= *factors.far_m)
        fail("the near distance, {} m, is not less than the far one, {} m; change one", *factors.near_m,
             *factors.far_m);
    check_setting("a falloff", factors.falloff_per_m, 0, 1 / min_spacing_m);
    check_setting("a cut-off distance", factors.cutoff_m, 0, max_coordinate_m);
    check_setting("an edge length", factors.edge_px, 0.5, 1000);
    check_setting("an inside scale", factors.inside_scale, 0.1, 4);
    check_setting("a normal boost", factors.normal_boost, 0, 100);
    check_setting("an importance strength", factors.importance_strength, 1, max_factor);
    check_setting("a patch count", factors.patches_across.value_or(1), 1, max_patches_across);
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
    detail.max_triangles = detail.max_model_triangles = tier.max_triangles;
    detail.factors.greatest = tier.greatest_factor;
    detail.shading_cost = tier.shading_cost;
    return detail;
}

FactorReach factor_reach(const FactorSettings& factors, const GridShape& shape) {
    FactorReach reach = reach_across(factors, std::max(shape.extent_m().x, shape.extent_m().y));
    reach.patches_across =
        factors.patches_across.value_or(std::clamp((std::max(shape.width, shape.height) + 62) / 64, 4, 64));
    return reach;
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
        for (const std::uint64_t cap : {detail.max_triangles, detail.max_model_triangles})
            if (cap != 0 && cap < min_triangle_budget)
                fail("{} triangles are too few; allow at least {}, or 0 for no cap", cap,
                     min_triangle_budget);
        check_setting("a chunk distance", detail.chunk_distance, min_chunk_distance, max_chunk_distance);
        check_factors(factors);
    });
}

}  // namespace talus
