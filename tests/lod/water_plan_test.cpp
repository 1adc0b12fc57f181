#include "lod/water_plan.hpp"

#include <random>

#include <gtest/gtest.h>

#include "core/grid_rect.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"

namespace talus::test {
namespace {

/// What a plan says of squares of patches, beside a sheer coast that runs through the map's edge.
class CoastPlan {
public:
    explicit CoastPlan(const WaterSettings& settings) : water_(must(Water::create(world_, settings))) {
        const Camera camera = must(make_camera({{500, 10, 400}, {0, 0, 0}}));
        WaterPlan().make(world_.data(), water_, 0, camera,
                         make_view_constants(world_.data(), camera, {}).geometry, 1, scenery_);
    }

    const shader::WaterLevel& split(int level) const {
        return scenery_.water_splits[level - shader::finest_water_level];
    }
    float needed_m(int level, glm::ivec2 patch) const {
        return shader::water_needed_m(scenery_.water, depths(), split(level), {.level = level}, patch, 1);
    }
    float share_at(int level, glm::ivec2 corner) const {
        return shader::wave_share(scenery_.water.bed, depths(),
                                  shader::water_rest_m(scenery_.water, {.level = level}, corner));
    }

private:
    shader::BedDepths depths() const {
        const Grid<float>& depths_m = water_.data()->bed->depths_m;
        return {depths_m.values().data(), depths_m.width()};
    }

    World world_ = make_world({129, 97, {8, 11}}, [](int x, int z) { return x + z / 2 > 90 ? 20.0 : -60.0; });
    Water water_;
    shader::ViewScenery scenery_{};
};

TEST(WaterPatches, CountLessErrorOnlyInDeepOrStillWaterAndNeverMoreThanTheParentsAround) {
    for (const WaterKind kind : {WaterKind::ocean, WaterKind::lake}) {
        const CoastPlan plan({.kind = kind, .wind_m_per_s = 10});
        std::mt19937 random(1);
        std::uniform_real_distribution<double> place_m(-700, 700);
        int deep = 0;
        int still = 0;
        for (int i = 0; i < 2000; ++i) {
            const int level = i % 8 - 5;
            const glm::ivec2 patch = glm::dvec2{place_m(random), place_m(random)} / std::ldexp(8.0, level);
            const float needed_m = plan.needed_m(level, patch);
            GridRect{patch - 1, patch + 2}.for_each(
                [&](glm::ivec2 around) { EXPECT_LE(needed_m, plan.needed_m(level + 1, around >> 1)) << i; });
            if (needed_m == plan.split(level).shallow_needed_m) continue;
            ++(needed_m == 0 ? still : deep);
            // With the triangles that are stitched to it.
            GridRect{{0, 0}, {6, 6}}.for_each([&](glm::ivec2 at) {
                EXPECT_EQ(plan.share_at(level, patch * 8 + at * 2 - 1), needed_m == 0 ? 0 : 1) << i;
            });
        }
        EXPECT_GT(deep, 200);
        EXPECT_GT(still, 200);
    }
}

}  // namespace
}  // namespace talus::test
