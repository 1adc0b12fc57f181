// These read the arrays as the engines' headers say that they do, and so need no engine.
#include <gmock/gmock.h>

#include <cfloat>

#include "query/brute_force.hpp"
#include "talus/collider.hpp"

namespace talus::test {
namespace {

/// Its hole runs from (18, 12) to (22, 18).
World pierced_hill() {
    return make_holed_world({24, 12, {2, 3}}, rough_hills(30),
                            [](int x, int z) { return x == 10 && z == 5; });
}

constexpr ColliderSettings oblong_part{{{4, 3}, {40, 27}}, 0.01};

glm::dvec2 place_in(glm::dvec3 position_m, glm::dvec3 scale, glm::dvec2 at_m) {
    return {(at_m.x - position_m.x) / scale.x, (at_m.y - position_m.z) / scale.z};
}

TEST(ColliderLayouts, SuitJolt) {
    const World world = pierced_hill();
    const Heightfield field = must(make_heightfield(world, oblong_part));
    const JoltHeightfield jolt = must(for_jolt(field));
    ASSERT_EQ(jolt.samples.size(), jolt.sample_count * jolt.sample_count);
    const auto height_m = [&](glm::dvec2 at_m) {
        return jolt.position_m.y +
               on_triangles(place_in(jolt.position_m, jolt.scale, at_m), [&](int x, int z) {
                   const float sample = jolt.samples.at(z * jolt.sample_count + x);
                   return sample == FLT_MAX ? NAN : sample * jolt.scale.y;
               });
    };
    Dice dice(7);
    for (int i = 0; i < 1000; ++i) {
        const glm::dvec2 at_m = dice.within(oblong_part.region);
        if (const std::optional<double> expected_m = world.height_at(at_m)) {
            ASSERT_NEAR(height_m(at_m), *expected_m, field.error_m);
        }
    }
    for (const glm::dvec2 at_m :
         {glm::dvec2(20, 15), {18.01, 12.01}, {21.99, 17.99}, {18.01, 15}, {9, 27.01}})
        EXPECT_TRUE(std::isnan(height_m(at_m))) << at_m.x << ", " << at_m.y;
}

TEST(ColliderLayouts, SuitPhysx) {
    static_assert(sizeof(PhysxSample) == 4);
    const World world = pierced_hill();
    const PhysxHeightfield physx = must(for_physx(must(make_heightfield(world, oblong_part))));
    ASSERT_EQ(physx.samples.size(), physx.rows * physx.columns);
    EXPECT_LT(physx.error_m, 0.011);
    const auto sample = [&](int row, int column) { return physx.samples.at(row * physx.columns + column); };
    Dice dice(8);
    for (int i = 0; i < 1000; ++i) {
        const glm::dvec2 at_m = dice.within(oblong_part.region);
        const glm::dvec2 place = place_in(physx.position_m, physx.scale, at_m);
        const std::optional<double> expected_m = world.height_at(at_m);
        const PhysxSample first = sample(static_cast<int>(place.x), static_cast<int>(place.y));
        ASSERT_EQ(first.material_0, expected_m ? 128 : 255);
        ASSERT_EQ(first.material_1, expected_m ? 0 : 127);
        const double height = on_triangles(place, [&](int x, int z) { return sample(x, z).height; });
        const double height_m = physx.position_m.y + physx.scale.y * height;
        ASSERT_NEAR(height_m, expected_m.value_or(height_m), physx.error_m);
    }
}

TEST(ColliderLayouts, RefuseWhatTheyCannotHold) {
    Heightfield field = must(make_heightfield(pierced_hill(), oblong_part));
    EXPECT_THAT(error_of(bullet_position_m(field)), testing::HasSubstr("cannot have holes"));
    EXPECT_THAT(error_of(for_jolt(field, 17)), testing::HasSubstr("1 to 16 bits"));
    EXPECT_THAT(error_of(make_jolt_heightfield(pierced_hill(), {oblong_part.region, 0.001}, 1)),
                testing::HasSubstr("allow more error or take triangles"));
    field.heights_m.back() = NAN;
    EXPECT_THAT(error_of(for_physx(field)), testing::HasSubstr("outside its range"));
    field.heights_m.pop_back();
    EXPECT_THAT(error_of(for_jolt(field)), testing::HasSubstr("do not fit"));
    EXPECT_THAT(error_of(for_jolt({})), testing::HasSubstr("not 0x0"));
}

}  // namespace
}  // namespace talus::test
