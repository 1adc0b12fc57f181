#include "viewer/document/camera_rig.hpp"

#include <random>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "support/results.hpp"
#include "support/terrains.hpp"

namespace talus::test {
namespace {

using viewer::CameraMode;
using viewer::CameraRig;

/// Rises by a metre in ten to the east.
World incline() {
    return make_world({101, 101, {10, 10}}, [](int x, int /*z*/) { return x; });
}

TEST(CameraRig, FliesAtASpeedThatSuitsTheAltitude) {
    for (const double altitude_m : {20.0, 300.0, 50'000.0}) {
        const glm::dvec3 eye_m(500, 50 + altitude_m, 500);
        CameraRig rig(incline(), {eye_m, eye_m + glm::dvec3(0, 0, -1)});
        rig.steer({.move = {0, 0, 1}}, 1.0 / 60);
        EXPECT_LT(glm::distance(rig.view().eye_m, eye_m + glm::dvec3(0, 0, -altitude_m / 60)), 1e-3);
    }
}

TEST(CameraRig, WalksAtHeadHeightAndStopsAtTheEdge) {
    CameraRig rig(incline(), {{990, 700, 500}, {1200, 0, 500}});
    rig.set_mode(CameraMode::walk);
    rig.steer({.move = {0, 1, 1}}, 1);
    EXPECT_LT(glm::distance(rig.view().eye_m, {993, 99.3 + 1.7, 500}), 1e-3);
    EXPECT_EQ(rig.view().target_m.y, rig.view().eye_m.y);
    rig.steer({.move = {0, 0, 1}}, 100);
    EXPECT_LT(glm::distance(rig.view().eye_m, {1000, 101.7, 500}), 1e-3);
}

TEST(CameraRig, OrbitsTheGroundInTheMiddleOfThePicture) {
    CameraRig rig(incline(), {{500, 450, 900}, {500, 449, 899}});
    rig.set_mode(CameraMode::orbit);
    const glm::dvec3 pivot_m = rig.view().target_m;
    EXPECT_LT(glm::distance(pivot_m, {500, 50, 500}), 6);
    const double radius_m = glm::distance(rig.view().eye_m, pivot_m);
    rig.steer({.turn = {0.4, 0.1}}, 1);
    EXPECT_LT(glm::distance(rig.view().target_m, pivot_m), 0.01);
    EXPECT_NEAR(glm::distance(rig.view().eye_m, pivot_m), radius_m, 0.01);
    EXPECT_GT(glm::distance(rig.view().eye_m, {500, 450, 900}), 300);
}

TEST(CameraRig, KeepsNorthUpWhenToldToLookStraightDown) {
    const CameraRig rig(incline(), {{500, 900, 500}, {500, 0, 500}});
    const glm::dvec3 up = must(make_camera(rig.view())).world_from_view * glm::dvec3(0, 1, 0);
    EXPECT_LT(glm::distance(up, {0, 0, -1}), 0.01);
}

TEST(CameraRig, StaysAboveTheGroundAndValidWhateverIsPressed) {
    std::mt19937 random(7);
    const auto any = [&] { return std::uniform_real_distribution<double>(-1, 1)(random); };
    for (const auto& [name, shape, height_m] : hard_terrains()) {
        const World world = make_world(shape, height_m);
        // The rig does not wait for tiles.
        for (int z = 0; z < shape.height; z += 256)
            for (int x = 0; x < shape.width; x += 256)
                world.height_at(glm::dvec2(x + 0.5, z + 0.5) * shape.spacing_m);
        CameraRig rig(world, {{0, -5000, 0}, {1, -5000, 1}});
        for (int step = 0; step < 1500; ++step) {
            if (step % 50 == 0) rig.set_mode(static_cast<CameraMode>(random() % 3));
            rig.steer({{any(), any(), any()}, {any(), any()}, {any(), any()}, 5 * any(), any() > 0}, 0.25);
            const LookAt view = rig.view();
            ASSERT_EQ(error_of(make_camera(view)), "(no error)") << name << ", step " << step;
            // The view is rounded, which beside a cliff is worth some height.
            ASSERT_GT(view.eye_m.y + 0.5,
                      world.height_at({view.eye_m.x, view.eye_m.z}).value_or(view.eye_m.y))
                << name << ", step " << step;
        }
    }
}

}  // namespace
}  // namespace talus::test
