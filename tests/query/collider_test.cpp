#include <gmock/gmock.h>

#include <map>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "core/grid_rect.hpp"
#include "query/brute_force.hpp"
#include "talus/collider.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

struct ColliderCase {
    World world;
    ColliderSettings settings;
};

/// Across a tile's border, over the map's edge, far from the host's origin, and with displacement that is
/// followed closely, loosely and not at all.
std::vector<ColliderCase> collider_cases() {
    const World holed = holed_hills();
    const World stony = stony_hills();
    const World far = must(World::from_grid(make_grid({9, 6, {30, 20}}, rough_hills(900)),
                                            {.origin_m = glm::dvec3(-7e6, 900, 3e7)}));
    return {{holed, {{{401, 553}, {470, 610}}, 0.01}},
            {holed, {{{600, -9}, {431, 90}}, 0.7}},
            {far, {{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}, 0.02}},
            {stony, {{{11, 7}, {29, 21}}, 0.005}},
            {stony, {{{11, 7}, {29, 21}}, 0.2}},
            {stony, {{{0, 0}, {80, 54}}, 1}}};
}

Region on_the_map(const ColliderCase& trial) {
    const Region& region = trial.settings.region;
    return {trial.world.info().nearest_on_map(glm::min(region.from_m, region.to_m)),
            trial.world.info().nearest_on_map(glm::max(region.from_m, region.to_m))};
}

void expect_heightfield_fits(const ColliderCase& trial) {
    const Heightfield field = must(make_heightfield(trial.world, trial.settings));
    EXPECT_LE(field.error_m, trial.settings.max_error_m);
    const Region region = on_the_map(trial);
    Dice dice(5);
    for (int i = 0; i < 4000; ++i) {
        const glm::dvec2 at_m = dice.within(region);
        const std::optional<double> expected_m = trial.world.height_at(at_m);
        const glm::dvec2 place = (at_m - glm::dvec2(field.origin_m.x, field.origin_m.z)) / field.spacing_m;
        const glm::ivec2 cell = glm::floor(place);
        ASSERT_EQ(cell, glm::clamp(cell, glm::ivec2(0), field.size - 2));
        ASSERT_EQ(!field.holes.empty() && field.holes[cell.y * (field.size.x - 1) + cell.x] != 0,
                  !expected_m);
        if (!expected_m) continue;
        const double height_m =
            on_triangles(place, [&](int x, int z) { return field.heights_m[z * field.size.x + x]; });
        ASSERT_NEAR(field.origin_m.y + height_m, *expected_m, field.error_m);
    }
}

/// Returns the area that the triangles cover, seen from above.
double expect_triangles_on_ground(const World& world, const TriangleCollider& mesh) {
    Dice dice(6);
    double area_m2 = 0;
    for (const glm::uvec3 corners : mesh.triangles) {
        const glm::dmat3 corners_m(mesh.vertices_m.at(corners.x), mesh.vertices_m.at(corners.y),
                                   mesh.vertices_m.at(corners.z));
        const double upwards = glm::cross(corners_m[1] - corners_m[0], corners_m[2] - corners_m[0]).y;
        EXPECT_GT(upwards, 0);
        area_m2 += upwards / 2;
        const glm::dvec3 random{dice.between(0.01, 1), dice.between(0.01, 1), dice.between(0.01, 1)};
        for (const glm::dvec3 weights : {random, glm::dvec3(1, 1, 0.01), glm::dvec3(0.01, 1, 1)}) {
            const glm::dvec3 at_m = mesh.origin_m + corners_m * weights / (weights.x + weights.y + weights.z);
            EXPECT_NEAR(at_m.y, world.height_at({at_m.x, at_m.z}).value_or(NAN), mesh.error_m);
        }
        if (testing::Test::HasFailure()) break;
    }
    return area_m2;
}

/// A side that only one triangle has must face a hole, or the region's edge.
void expect_no_cracks(const World& world, const TriangleCollider& mesh, const Region& region) {
    std::map<std::pair<unsigned, unsigned>, int> sides;
    for (const glm::uvec3 corners : mesh.triangles)
        for (int i = 0; i < 3; ++i) ASSERT_EQ((++sides[{corners[i], corners[(i + 1) % 3]}]), 1);
    for (const auto& [side, count] : sides) {
        if (sides.contains({side.second, side.first})) continue;
        const glm::dvec3 from_m = mesh.vertices_m[side.first];
        const glm::dvec3 run_m = glm::dvec3(mesh.vertices_m[side.second]) - from_m;
        const glm::dvec3 beyond_m =
            mesh.origin_m + from_m + run_m / 2.0 + 0.01 * glm::cross(run_m, {0, 1, 0});
        const glm::dvec2 at_m(beyond_m.x, beyond_m.z);
        ASSERT_TRUE(at_m != glm::clamp(at_m, region.from_m, region.to_m) || !world.height_at(at_m));
    }
}

void expect_triangles_fit(const ColliderCase& trial) {
    const TriangleCollider mesh = must(make_triangles(trial.world, trial.settings));
    EXPECT_LE(mesh.error_m, trial.settings.max_error_m);
    const Region region = on_the_map(trial);
    expect_no_cracks(trial.world, mesh, region);

    const WorldInfo& info = trial.world.info();
    const glm::dvec2 corner_m(info.origin_m.x, info.origin_m.z);
    const glm::dvec2 cell_m = info.shape.spacing_m;
    double ground_m2 = 0;
    GridRect{glm::floor((region.from_m - corner_m) / cell_m), glm::ceil((region.to_m - corner_m) / cell_m)}
        .for_each([&](glm::ivec2 cell) {
            if (trial.world.height_at(corner_m + (glm::dvec2(cell) + 0.5) * cell_m))
                ground_m2 += cell_m.x * cell_m.y;
        });
    EXPECT_NEAR(expect_triangles_on_ground(trial.world, mesh), ground_m2, 0.01);
}

TEST(Colliders, CoverTheGroundAndNoHoleWithinTheirError) {
    for (const ColliderCase& trial : collider_cases()) {
        SCOPED_TRACE(trial.settings.max_error_m);
        expect_heightfield_fits(trial);
        expect_triangles_fit(trial);
    }
}

TEST(Colliders, AreNoFinerThanTheyNeedBe) {
    const ColliderSettings settings{{{0, 0}, {64, 64}}, 0.03};
    const World plane = make_world({65, 65, {1, 1}}, [](int x, int z) { return x + 2 * z; });
    EXPECT_EQ(must(make_triangles(plane, settings)).triangles.size(), 2);
    EXPECT_EQ(must(make_heightfield(plane, settings)).size, glm::ivec2(65));
    // A twist of 1 m is 1/4 m from two triangles, and 1/36 m from those of a cell in three parts.
    const Heightfield saddle =
        must(make_heightfield(make_world({5, 3, {1, 1}}, [](int x, int z) { return x * z; }), settings));
    EXPECT_EQ(saddle.size, glm::ivec2(13, 7));
    EXPECT_NEAR(saddle.error_m, 1.0 / 36, 1e-5);
}

TEST(Colliders, NameWhatTheyRefuse) {
    const World strip = make_world({4200, 2, {1, 1}}, [](int x, int z) { return (x + z) % 2 * 100; });
    const std::vector<std::pair<ColliderSettings, std::string>> refusals{
        {{{{NAN, 0}, {1, 1}}}, "no number"},        {{{{-9, 0}, {-1, 1}}}, "off the map"},
        {{{{0, 0}, {1, 1}}, 0}, "from 0.001 m up"}, {{{{0, 0}, {1, 1}}, NAN}, "from 0.001 m up"},
        {{{{0, 0}, {1e9, 1}}}, "4200x2 samples"},   {{{{0, 0}, {4000, 1}}, 0.001}, "floats cannot hold"}};
    for (const auto& [settings, cause] : refusals) {
        EXPECT_THAT(error_of(make_heightfield(strip, settings)), HasSubstr(cause));
        EXPECT_THAT(error_of(make_triangles(strip, settings)), HasSubstr(cause));
    }
    const ColliderSettings too_fine{{{0, 0}, {4000, 1}}, 0.04};
    EXPECT_THAT(error_of(make_heightfield(strip, too_fine)), HasSubstr("4097 is the most"));
    EXPECT_THAT(error_of(make_triangles(strip, too_fine)), HasSubstr("over 2097152 triangles"));
    EXPECT_EQ(must(make_heightfield(strip, {{{7, 1}, {7, 1}}, 60})).size, glm::ivec2(2));
}

}  // namespace
}  // namespace talus::test
