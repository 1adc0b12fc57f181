#include "talus/world_info.hpp"

#include <glm/common.hpp>

namespace talus {

glm::dvec2 WorldInfo::nearest_on_map(glm::dvec2 position_m) const {
    const glm::dvec2 corner_m(origin_m.x, origin_m.z);
    return glm::clamp(position_m, corner_m, corner_m + shape.extent_m());
}

std::optional<glm::dvec2> WorldInfo::on_map(glm::dvec2 position_m) const {
    if (nearest_on_map(position_m) != position_m) return std::nullopt;  // NaN differs from itself too.
    return glm::min(position_m - glm::dvec2(origin_m.x, origin_m.z), shape.extent_m());
}

glm::dvec2 WorldInfo::centre_m() const {
    return glm::dvec2(origin_m.x, origin_m.z) + shape.extent_m() / 2.0;
}

}  // namespace talus
