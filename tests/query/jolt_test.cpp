// Jolt itself makes shapes of the colliders, and its rays measure them.
// clang-format off
#include <Jolt/Jolt.h>
// clang-format on

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>
#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/collider.hpp"

namespace talus::test {
namespace {

class JoltItself : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(JPH::VerifyJoltVersionID()) << "the library was built with other definitions";
        JPH::RegisterDefaultAllocator();
    }
};

struct Body {
    JPH::ShapeRefC shape;
    glm::dvec3 position_m;
};

JPH::ShapeRefC created(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) throw std::runtime_error(result.GetError().c_str());
    return result.Get();
}

Body body_of(const JoltHeightfield& field) {
    JPH::HeightFieldShapeSettings settings(field.samples.data(), JPH::Vec3::sZero(),
                                           {field.scale.x, field.scale.y, field.scale.z}, field.sample_count);
    settings.mBlockSize = field.block_size;
    settings.mBitsPerSample = field.bits_per_sample;
    return {created(settings), field.position_m};
}

/// A short ray, so that its own rounding is small, down through a point.
std::optional<double> height_near(const Body& body, glm::dvec3 point_m) {
    constexpr float reach_m = 8;
    const glm::vec3 own_m = point_m - body.position_m;
    const JPH::RayCast ray{{own_m.x, own_m.y + reach_m, own_m.z}, {0, -2 * reach_m, 0}};
    JPH::RayCastResult hit;
    if (!body.shape->CastRay(ray, JPH::SubShapeIDCreator(), hit)) return std::nullopt;
    return body.position_m.y + ray.mOrigin.GetY() - 2.0 * reach_m * hit.mFraction;
}

/// At random points, and beside the map's samples, where Jolt's rounding shows in full.
double worst_error_m(const Body& body, const World& world) {
    const GridShape& shape = world.info().shape;
    std::mt19937 engine(5);
    std::uniform_real_distribution<double> fraction(0.01, 0.99);
    double worst_m = 0;
    for (int i = 0; i < 4000; ++i) {
        const glm::dvec2 any_m = glm::dvec2{fraction(engine), fraction(engine)} * shape.extent_m();
        const glm::dvec2 at_m =
            i % 2 == 0 ? any_m
                       : (glm::floor(any_m / shape.spacing_m) + glm::dvec2(1e-3, 2e-3)) * shape.spacing_m;
        const std::optional<double> ground_m = world.height_at(at_m);
        if (!ground_m) continue;
        const double found_m = height_near(body, {at_m.x, *ground_m, at_m.y}).value_or(INFINITY);
        worst_m = std::max(worst_m, std::abs(found_m - *ground_m));
    }
    return worst_m;
}

/// 45 degrees along the cells' diagonal, with a sample every 30 m.
World wide_slope() {
    return make_world({33, 33, {30, 30}}, [](int x, int z) { return 30 * (x + z) / std::numbers::sqrt2; });
}

ColliderSettings all_of(const World& world, double max_error_m) {
    return {{{0, 0}, world.info().shape.extent_m()}, max_error_m};
}

TEST_F(JoltItself, HasTheDefaultsThatTheLayoutHas) {
    const JPH::HeightFieldShapeSettings defaults;
    EXPECT_EQ(defaults.mBlockSize, JoltHeightfield().block_size);
    EXPECT_EQ(defaults.mBitsPerSample, JoltHeightfield().bits_per_sample);
}

TEST_F(JoltItself, RoundsAFieldByNearlyTheErrorReported) {
    const World world = wide_slope();
    const Heightfield field = must(make_heightfield(world, all_of(world, 0.05)));
    for (const int bits : {4, 8}) {
        const JoltHeightfield jolt = must(for_jolt(field, bits));
        const double worst_m = worst_error_m(body_of(jolt), world);
        EXPECT_LE(worst_m, jolt.error_m);
        EXPECT_GT(worst_m, 0.9 * jolt.error_m);
    }
}

TEST_F(JoltItself, KeepsTheErrorAskedFor) {
    std::vector<World> worlds{wide_slope(), make_world({24, 12, {2, 3}}, rough_hills(30)),
                              make_world({9, 9, {1, 1}}, [](int, int) { return 1234.5; }),
                              make_world({17, 17, {10, 10}}, [](int x, int) { return x < 8 ? 0 : 60; })};
    for (const World& world : worlds) {
        for (const double max_error_m : {0.5, 0.05, 0.01}) {
            const JoltHeightfield jolt = must(make_jolt_heightfield(world, all_of(world, max_error_m)));
            EXPECT_LE(jolt.error_m, max_error_m);
            EXPECT_LE(worst_error_m(body_of(jolt), world), jolt.error_m)
                << world.info().shape.width << " samples within " << max_error_m << " m";
        }
    }
    // Its rounding of 0.167 m needs cells of a quarter of the size, and no smaller.
    EXPECT_EQ(must(make_jolt_heightfield(worlds[0], all_of(worlds[0], 0.05))).scale.x, 7.5F);
}

TEST_F(JoltItself, LetsRaysThroughAHole) {
    const World world =
        make_holed_world({24, 12, {2, 3}}, rough_hills(30), [](int x, int z) { return x == 10 && z == 5; });
    const JoltHeightfield jolt = must(make_jolt_heightfield(world, all_of(world, 0.05)));
    const Body body = body_of(jolt);
    EXPECT_LE(worst_error_m(body, world), jolt.error_m);
    for (const glm::dvec2 at_m : {glm::dvec2(20, 15), {18.01, 12.01}, {21.99, 17.99}, {18.01, 15}})
        EXPECT_FALSE(
            height_near(body, {at_m.x, must(world.footing_at(at_m)).value_or(Footing()).height_m, at_m.y}));
}

TEST_F(JoltItself, KeepsTrianglesTo21BitsOfTheirBox) {
    const World world = make_world({33, 33, {30, 30}}, [](int x, int z) { return 20 * x + 0.25 * x * z; });
    const TriangleCollider mesh = must(make_triangles(world, all_of(world, 0.05)));
    JPH::VertexList vertices;
    for (const glm::vec3 vertex_m : mesh.vertices_m)
        vertices.emplace_back(vertex_m.x, vertex_m.y, vertex_m.z);
    JPH::IndexedTriangleList triangles;
    for (const glm::uvec3 corners : mesh.triangles)
        triangles.emplace_back(corners.x, corners.y, corners.z, 0);
    const Body body{created(JPH::MeshShapeSettings(vertices, triangles)), mesh.origin_m};
    // Half a step along each axis, on slopes of less than 1.
    EXPECT_LE(worst_error_m(body, world), mesh.error_m + 3 * 960 * 0x1p-22);
}

}  // namespace
}  // namespace talus::test
