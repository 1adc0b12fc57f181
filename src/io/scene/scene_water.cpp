#include "talus/scene_water.hpp"

namespace talus {

WaterChoice SceneWater::kind() const {
    if (choice) return *choice;
    if (!level_m) return WaterChoice::off;
    return others.region ? WaterChoice::lake : WaterChoice::ocean;
}

std::optional<WaterSettings> SceneWater::settings(const glm::dvec3& origin_m) const {
    if (!is_on()) return std::nullopt;
    WaterSettings all = others;
    all.kind = kind() == WaterChoice::lake ? WaterKind::lake : WaterKind::ocean;
    all.level_m = level_m ? *level_m - origin_m.y : 0;
    if (all.kind == WaterKind::ocean) all.region.reset();
    return all;
}

}  // namespace talus
