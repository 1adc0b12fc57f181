#include <algorithm>
#include <cmath>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "query/heightfield.hpp"

namespace talus {
namespace {

double middle_m(const Heightfield& field) {
    return (double{field.min_m} + field.max_m) / 2;
}

}  // namespace

Result<glm::dvec3> bullet_position_m(const Heightfield& field) {
    return guarded([&] {
        query::check_whole(field);
        if (!field.holes.empty())
            fail("Bullet's heightfield cannot have holes; take triangles for this region");
        const glm::dvec2 half_m = glm::dvec2(field.size - 1) * field.spacing_m / 2.0;
        return field.origin_m + glm::dvec3(half_m.x, middle_m(field), half_m.y);
    });
}

Result<PhysxHeightfield> for_physx(const Heightfield& field) {
    return guarded([&] {
        query::check_whole(field);
        constexpr std::uint8_t hole_material = 127;
        constexpr std::uint8_t splits_from_this_sample = 128;
        // Even flat ground needs a scale above 0.
        const float step_m = std::max((field.max_m - field.min_m) / (2 * INT16_MAX), 1e-6F);
        PhysxHeightfield physx{.position_m = field.origin_m + glm::dvec3(0, middle_m(field), 0),
                               .scale = {field.spacing_m.x, step_m, field.spacing_m.y},
                               .rows = static_cast<std::uint32_t>(field.size.x),
                               .columns = static_cast<std::uint32_t>(field.size.y),
                               .samples = std::vector<PhysxSample>(field.heights_m.size()),
                               .error_m = field.error_m + step_m / 2};
        GridRect{{0, 0}, field.size}.for_each([&](glm::ivec2 at) {
            const double steps = (field.heights_m[at.y * field.size.x + at.x] - middle_m(field)) / step_m;
            const std::uint8_t material = query::has_hole_at(field, at) ? hole_material : 0;
            physx.samples[at.x * field.size.y + at.y] = {
                static_cast<std::int16_t>(std::lround(steps)),
                static_cast<std::uint8_t>(material | splits_from_this_sample), material};
        });
        return physx;
    });
}

}  // namespace talus
