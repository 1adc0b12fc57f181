#include "talus/camera.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/viewpoints.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

void expect_ray(const Camera& camera, glm::dvec2 point_px, glm::dvec3 expected) {
    const glm::dvec3 ray = camera.ray(point_px);
    EXPECT_LT(glm::distance(ray, expected), 1e-12)
        << "through " << point_px.x << "," << point_px.y << ": " << ray.x << "," << ray.y << "," << ray.z;
}

/// Its picture spans 4 by 2 at a distance of 1.
Camera wide_camera(glm::dvec3 direction, glm::dvec3 up = {0, 1, 0}) {
    const glm::dvec3 eye_m(5, 600, -7);
    return must(make_camera({eye_m, eye_m + direction, up, 90, {200, 100}}));
}

TEST(Camera, HasThePinholeOfItsVerticalFieldOfView) {
    const Camera camera = must(make_camera({.eye_m = {1, 2, 3}, .size_px = {641, 480}}));
    EXPECT_EQ(camera.eye_m, glm::dvec3(1, 2, 3));
    EXPECT_EQ(camera.centre_px, glm::dvec2(320.5, 240));
    EXPECT_NEAR(camera.focal_px.y, 240 * std::numbers::sqrt3, 1e-9);
    EXPECT_EQ(camera.focal_px.x, camera.focal_px.y);
}

TEST(Camera, PutsItsTargetInTheMiddleAndUpAtTheTop) {
    expect_ray(wide_camera({0, 0, -9}), {0, 0}, {-2, 1, -1});
    expect_ray(wide_camera({0, 0, 9}), {0, 0}, {2, 1, 1});
    expect_ray(wide_camera({9, 0, 0}), {200, 100}, {1, -1, 2});
    expect_ray(wide_camera({2, -3, 6}), {100, 50}, glm::dvec3(2, -3, 6) / 7.0);
    expect_ray(wide_camera({0, -3, -4}), {100, 0}, {0, -0.6 + 0.8, -0.8 - 0.6});
    // Rolled to the right, by an up direction that is neither of unit length nor square to the view.
    expect_ray(wide_camera({0, 0, -9}, {3, 0, 5}), {200, 0}, {1, -2, -1});
}

TEST(Camera, HasNorthAtTheTopWhenItLooksStraightDownOrUp) {
    expect_ray(wide_camera({0, -9, 0}), {200, 0}, {2, -1, -1});
    expect_ray(wide_camera({0, 9, 0}), {200, 0}, {-2, 1, -1});
}

TEST(Camera, TakesAnyPinhole) {
    const Camera camera{.size_px = {64, 48}, .focal_px = {50, 20}, .centre_px = {10, 40}};
    EXPECT_EQ(error_of(validate(camera)), "(no error)");
    expect_ray(camera, {10, 40}, {0, 0, -1});
    expect_ray(camera, {35, 0}, {0.5, 2, -1});
}

TEST(Camera, ProjectsARayOntoItsOwnPixelWithReversedDepth) {
    Camera camera = wide_camera({1, -2, 3});
    camera.focal_px = {80, 120};
    camera.centre_px = {30, 70};
    const glm::dvec4 clip =
        camera.clip_from_world() * glm::dvec4(camera.eye_m + 40.0 * camera.ray({150, 25}), 1);
    EXPECT_LT(glm::distance(clip, glm::dvec4(0.5 * 40, 0.5 * 40, camera.near_m, 40)), 1e-9);
}

TEST(Camera, RefusesAMeaninglessDescription) {
    const std::vector<std::pair<LookAt, const char*>> cases{
        {{.eye_m = {0, NAN, 0}}, "eye"},
        {{.eye_m = {2e9, 0, 0}}, "eye"},
        {{.target_m = {INFINITY, 0, 0}}, "target"},
        {{.target_m = {0, 0, 0}}, "same point"},
        {{.up = {0, 0, 0}}, "up direction"},
        {{.up = {0, 0, 2}}, "up direction"},
        {{.up = {NAN, 1, 0}}, "up direction"},
        {{.fov_degrees = 0}, "field of view"},
        {{.fov_degrees = 180}, "field of view"},
        {{.fov_degrees = NAN}, "field of view"},
        {{.size_px = {64, 0}}, "64x0"},
        {{.size_px = {-1, 48}}, "-1x48"},
        {{.size_px = {max_picture_side_px + 1, 1}}, "16385x1"}};
    for (const auto& [look, cause] : cases) EXPECT_THAT(error_of(make_camera(look)), HasSubstr(cause));
}

TEST(Camera, RefusesAMeaninglessPoseOrPinhole) {
    const std::vector<std::pair<Camera, const char*>> cases{
        {{.world_from_view = {0, 0, 0, 0}}, "quaternion"},
        {{.world_from_view = {NAN, 0, 0, 0}}, "quaternion"},
        {{.focal_px = {500, 0}}, "pinhole"},
        {{.focal_px = {-500, 500}}, "pinhole"},
        {{.centre_px = {NAN, 0}}, "pinhole"},
        {{.near_m = 0}, "near plane"},
        {{.near_m = NAN}, "near plane"}};
    for (const auto& [camera, cause] : cases) EXPECT_THAT(error_of(validate(camera)), HasSubstr(cause));
}

void expect_usable(const World& world, const LookAt& view) {
    EXPECT_EQ(error_of(make_camera(view)), "(no error)");
    const double ground_m = world.height_at({view.eye_m.x, view.eye_m.z}).value_or(world.info().max_m);
    EXPECT_GT(view.eye_m.y, ground_m);
}

TEST(Viewpoints, StayAboveTheGroundOnHardTerrain) {
    std::vector<NamedTerrain> terrains = hard_terrains();
    terrains.push_back({"tiny", {2, 2, glm::dvec2(min_spacing_m)}, [](int, int) { return -400.0; }});
    terrains.push_back({"strip", {2, 900, {0.5, 30}}, rough_hills(300)});
    for (const NamedTerrain& terrain : terrains) {
        SCOPED_TRACE(terrain.name);
        const World world = make_world(terrain.shape, terrain.height_m);
        for (const NamedViewpoint& view : must(hard_viewpoints(world, 200, 3))) {
            SCOPED_TRACE(view.name);
            expect_usable(world, view.look_at);
        }
        for (const LookAt& frame : must(plan_flight(world, 200))) expect_usable(world, frame);
    }
}

class HillViewpoints : public testing::Test {
protected:
    World world = make_world({65, 41, {10, 16}}, rough_hills(120));
};

TEST_F(HillViewpoints, RepeatBySeed) {
    const auto points_m = [&](std::uint32_t seed) {
        std::vector<glm::dvec3> points;
        for (const NamedViewpoint& view : must(hard_viewpoints(world, 16, seed)))
            points.insert(points.end(), {view.look_at.eye_m, view.look_at.target_m});
        return points;
    };
    EXPECT_EQ(points_m(5).size(), 32U);
    EXPECT_EQ(points_m(5), points_m(5));
    EXPECT_NE(points_m(5), points_m(6));
}

TEST_F(HillViewpoints, HoldEveryKindAtEveryAngle) {
    std::set<std::pair<std::string, double>> pairs;
    for (const auto& [name, view] : must(hard_viewpoints(world, 40, 1))) {
        pairs.emplace(name, view.fov_degrees);
        const std::optional<double> ground_m = world.height_at({view.eye_m.x, view.eye_m.z});
        EXPECT_EQ(ground_m.has_value(), name != "off the map");
        if (name != "head height") continue;
        EXPECT_NEAR(view.eye_m.y - ground_m.value_or(NAN), 1.7, 1e-9);
    }
    EXPECT_EQ(pairs.size(), 40U);
    EXPECT_TRUE(pairs.contains({"straight down", 10}));
    EXPECT_TRUE(pairs.contains({"head height", 100}));
}

TEST_F(HillViewpoints, AFlightIsAnEvenLapThatRepeats) {
    const std::vector<LookAt> frames = must(plan_flight(world, 36));
    const std::vector<LookAt> again = must(plan_flight(world, 36));
    ASSERT_EQ(frames.size(), 36U);
    const double chord_m = 2 * 0.3 * 640 * std::sin(glm::radians(5.0));
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const glm::dvec3 step_m = frames[(i + 1) % frames.size()].eye_m - frames[i].eye_m;
        EXPECT_NEAR(std::hypot(step_m.x, step_m.z), chord_m, 1e-9);
        EXPECT_EQ(frames[i].eye_m, again[i].eye_m);
        EXPECT_EQ(frames[i].target_m, again[i].target_m);
    }
}

}  // namespace
}  // namespace talus::test
