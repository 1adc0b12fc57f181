#include "talus/detail.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "settings/tables.hpp"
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

}  // namespace

void check_factors(const FactorSettings& factors) {
    check_ranges(factors);
    if (factors.least > factors.greatest)
        fail(
            "the least factor, {}, is above the greatest, {}; lower --min-factor, or raise --max-factor or "
            "--quality",
            factors.least, factors.greatest);
    if (factors.near_m && factors.far_m && *factors.near_m >= *factors.far_m)
        fail("the near distance, {} m, is not less than the far one, {} m; change one", *factors.near_m,
             *factors.far_m);
    if (factors.importance) check_importance(*factors.importance);
}

FactorReach factor_reach(const FactorSettings& factors, const GridShape& shape) {
    FactorReach reach = reach_across(factors, std::max(shape.extent_m().x, shape.extent_m().y));
    reach.patches_across =
        factors.patches_across.value_or(std::clamp((std::max(shape.width, shape.height) + 62) / 64, 4, 64));
    return reach;
}

Result<> validate(const Detail& detail) {
    return guarded([&] {
        check_ranges(detail_table(), detail);
        check_factors(detail.factors);
    });
}

}  // namespace talus
