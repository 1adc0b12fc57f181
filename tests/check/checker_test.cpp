#include <cmath>
#include <random>

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/check.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

constexpr GridShape map_shape{41, 33, {10, 12.5}};  // 400 m square.
/// How far to the side the promise lets a height be taken.
constexpr double aside_px = 1.0 / 64;

struct Plane {
    double origin_height_m = 100;
    glm::dvec2 gradient{0, 0};

    double height_m(double x, double z) const { return origin_height_m + gradient.x * x + gradient.y * z; }
    Plane raised(double by_m) const { return {origin_height_m + by_m, gradient}; }
};

Checker checker_of(const Plane& plane) {
    return must(Checker::create(make_world(map_shape, [&](int x, int z) {
        return plane.height_m(x * map_shape.spacing_m.x, z * map_shape.spacing_m.y);
    })));
}

/// Its sides are odd, so that one pixel lies on the view axis.
Camera camera_at(glm::dvec3 eye_m, glm::dvec3 target_m, double fov_degrees = 60) {
    return must(make_camera({eye_m, target_m, {0, 1, 0}, fov_degrees, {33, 25}}));
}

constexpr glm::ivec2 middle_pixel(16, 12);

std::size_t index_of(glm::ivec2 pixel) {
    return pixel.y * 33 + pixel.x;
}

/// The exact picture of the part of a plane that is over the map.
std::vector<float> picture_of(const Plane& plane, const Camera& camera) {
    const glm::dvec3 eye_m = camera.eye_m;
    std::vector<float> distance_m;
    for (int y = 0; y < camera.size_px.y; ++y) {
        for (int x = 0; x < camera.size_px.x; ++x) {
            const glm::dvec3 ray = glm::normalize(camera.ray({x + 0.5, y + 0.5}));
            const double hit_m = (eye_m.y - plane.height_m(eye_m.x, eye_m.z)) /
                                 (plane.gradient.x * ray.x + plane.gradient.y * ray.z - ray.y);
            const glm::dvec3 point_m = eye_m + hit_m * ray;
            const bool seen =
                hit_m > 0 && std::min(point_m.x, point_m.z) >= 0 && std::max(point_m.x, point_m.z) <= 400;
            distance_m.push_back(seen ? static_cast<float>(hit_m) : 0);
        }
    }
    return distance_m;
}

TEST(Checker, FindsNoErrorInExactPicturesOfPlanes) {
    for (const Plane& plane : {Plane{}, Plane{-40, {0.5, -0.25}}, Plane{0, {-3, 2}}}) {
        const Checker checker = checker_of(plane);
        const glm::dvec3 centre_m(200, plane.height_m(200, 200), 200);
        for (const glm::dvec3 offset_m :
             {glm::dvec3(0, 300, 0), glm::dvec3(91, 1.7, 133), glm::dvec3(-450, 900, 70)}) {
            glm::dvec3 eye_m = centre_m + offset_m;
            eye_m.y = plane.height_m(eye_m.x, eye_m.z) + offset_m.y;
            const Camera camera = camera_at(eye_m, centre_m, 40);
            const std::vector<float> picture = picture_of(plane, camera);
            const ErrorReport report = must(checker.check(camera, picture, 0.1));
            EXPECT_TRUE(report.passed());
            EXPECT_LT(report.worst.error_px, 0.002);
            EXPECT_GT(report.drawn_pixels, 10);
            EXPECT_EQ(report.drawn_pixels, std::ssize(picture) - std::ranges::count(picture, 0));
        }
    }
}

TEST(Checker, MeasuresAKnownOffsetInPixels) {
    for (const Plane& plane : {Plane{}, Plane{0, {0.5, -0.25}}, Plane{0, {4, 0}}}) {
        const Checker checker = checker_of(plane);
        const glm::dvec3 centre_m(200, plane.height_m(200, 200), 200);
        const Camera camera = camera_at(centre_m + glm::dvec3(0, 200, 0), centre_m, 10);
        for (const double offset_m : {-3.0, -0.5, 0.5, 1.45, 3.0}) {
            SCOPED_TRACE(testing::Message() << "gradient " << plane.gradient.x << ", offset " << offset_m);
            const std::vector<float> picture = picture_of(plane.raised(offset_m), camera);
            const auto error_px = [&](double distance_m) {
                return std::abs(offset_m) * camera.focal_px.y / distance_m -
                       glm::length(plane.gradient) * aside_px;
            };
            const auto count_over = [&](double limit_px) {
                return std::ranges::count_if(picture, [&](float at_m) { return error_px(at_m) > limit_px; });
            };
            const ErrorReport report = must(checker.check(camera, picture, 1));
            EXPECT_NEAR(report.worst.error_px, error_px(std::ranges::min(picture)), 0.002);
            EXPECT_GE(report.failed_pixels, count_over(1.002));
            EXPECT_LE(report.failed_pixels, count_over(0.998));
        }
    }
}

/// A plain at 100 m, from 50 m above it, with sky in the top rows.
class PlainPicture : public testing::Test {
protected:
    ErrorReport report_with(glm::ivec2 pixel, float distance_m) const {
        std::vector<float> changed = picture;
        changed[index_of(pixel)] = distance_m;
        const ErrorReport report = must(checker.check(camera, changed, 1));
        EXPECT_FALSE(report.passed());
        EXPECT_EQ(report.failed_pixels, 1);
        EXPECT_EQ(report.worst.pixel, pixel);
        return report;
    }

    Checker checker = checker_of({});
    Camera camera = camera_at({200, 150, 390}, {200, 100, 290});
    std::vector<float> picture = picture_of({}, camera);
};

TEST_F(PlainPicture, FailsWithOnePinhole) {
    const WorstPixel worst = report_with(middle_pixel, 0).worst;
    EXPECT_EQ(worst.fault, Fault::passed_under);
    // The ray falls 1 in 2, and leaves the map 145 m under the plain.
    EXPECT_LT(glm::distance(worst.position_m, {200, -45, 0}), 1);
    EXPECT_NEAR(worst.error_px, 145 * camera.focal_px.y / std::hypot(390, 195), 0.01);
    for (const glm::ivec2 pixel :
         {glm::ivec2(0, 24), glm::ivec2(32, 24), glm::ivec2(7, 15), glm::ivec2(7, 16)})
        EXPECT_EQ(report_with(pixel, 0).worst.fault, Fault::passed_under);
}

TEST_F(PlainPicture, FailsWithOnePointInTheAir) {
    const double halfway_m = std::hypot(50, 25);
    const WorstPixel worst = report_with(middle_pixel, static_cast<float>(halfway_m)).worst;
    EXPECT_EQ(worst.fault, Fault::drawn_off_surface);
    EXPECT_NEAR(worst.error_px, 25 * camera.focal_px.y / halfway_m, 1e-4);
    EXPECT_LT(glm::distance(worst.position_m, {200, 125, 340}), 1e-4);
}

TEST_F(PlainPicture, FailsWithAPointOffTheMap) {
    ASSERT_EQ(picture[index_of({16, 0})], 0);
    const WorstPixel worst = report_with({16, 0}, 1000).worst;
    EXPECT_EQ(worst.fault, Fault::drawn_off_surface);
    EXPECT_EQ(worst.error_px, INFINITY);
}

TEST_F(PlainPicture, FailsWithADistanceThatIsNone) {
    for (const float distance_m : {NAN, INFINITY, -INFINITY, -picture[index_of(middle_pixel)]})
        for (const glm::ivec2 pixel : {middle_pixel, glm::ivec2(0, 0)})
            EXPECT_EQ(report_with(pixel, distance_m).worst.error_px, INFINITY) << distance_m;
}

TEST_F(PlainPicture, IsRefusedWithMeaninglessArguments) {
    EXPECT_THAT(error_of(checker.check(camera, std::span(picture).subspan(1), 1)), HasSubstr("33x25"));
    EXPECT_THAT(error_of(checker.check(camera, picture, NAN)), HasSubstr("pixel error"));
    camera.eye_m.y = 99;
    EXPECT_THAT(error_of(checker.check(camera, picture, 1)), HasSubstr("under the ground"));
    camera.eye_m.y = NAN;
    EXPECT_THAT(error_of(checker.check(camera, picture, 1)), HasSubstr("eye"));
}

TEST(Checker, TakesTheHeightOfAPeakOrAStripThatLiesJustToTheSide) {
    // One pixel, looking straight down from 64 m. Its 1/64 px are 1 cm there, and hold several samples.
    const auto report = [](const GridShape& shape, glm::dvec2 over_m, double drawn_height_m) {
        const World world = make_world(shape, [](int x, int z) { return x == 10 && z == 1 ? 5.0 : 0.0; });
        Camera camera =
            must(make_camera({{over_m.x, 64, over_m.y}, {over_m.x, 0, over_m.y}, {0, 0, -1}, 60, {1, 1}}));
        camera.focal_px = {100, 100};
        const std::array distance_m{static_cast<float>(64 - drawn_height_m)};
        return must(must(Checker::create(world)).check(camera, distance_m, 1));
    };
    const GridShape fine{41, 41, {0.002, 0.002}};
    EXPECT_TRUE(report(fine, {0.0231, 0.0052}, 5).passed());
    EXPECT_FALSE(report(fine, {0.0331, 0.0052}, 5).passed());
    const GridShape strip{41, 2, {1, 0.001}};
    EXPECT_TRUE(report(strip, {3, -0.002}, 0).passed());
    EXPECT_FALSE(report(strip, {3, -0.02}, 0).passed());
}

TEST(Checker, PassesNoPictureWithoutGround) {
    const Camera camera = camera_at({200, 110, 200}, {200, 900, 0}, 20);
    const ErrorReport report = must(checker_of({}).check(camera, picture_of({}, camera), 1));
    EXPECT_EQ(report.failed_pixels, 0);
    EXPECT_FALSE(report.passed());
    EXPECT_EQ(ShadowReport().agreement(), 0);
}

TEST(Checker, FindsALostPeak) {
    // One sample, at x = 210 and z = 187.5, stands 60 m above the plain. The middle ray passes 40 m below it.
    const Checker checker = must(Checker::create(
        make_world(map_shape, [](int x, int z) { return x == 21 && z == 15 ? 160.0 : 100.0; })));
    const Camera camera = camera_at({210, 120, 387.5}, {210, 120, 0}, 20);
    const ErrorReport report = must(checker.check(camera, picture_of({}, camera), 4));
    EXPECT_FALSE(report.passed());
    EXPECT_EQ(report.worst.fault, Fault::passed_under);
    EXPECT_EQ(report.worst.pixel.x, middle_pixel.x);

    Camera one_ray = camera;
    one_ray.size_px = {1, 1};
    one_ray.centre_px = {0.5, 0.5};
    const WorstPixel worst = must(checker.check(one_ray, std::vector<float>{0}, 4)).worst;
    const double steepest = std::hypot(60 / 10.0, 60 / 12.5);
    EXPECT_NEAR(worst.error_px, 40 * camera.focal_px.y / 200, steepest * aside_px);
    EXPECT_LT(glm::distance(worst.position_m, {210, 120, 187.5}), 0.5);
}

TEST(Checker, ExemptsOnlyRaysThatEnterTheMapBelowGround) {
    const Checker checker = checker_of({});
    // Level, from 100 m south of the map and 10 m above it: rays that fall by more than 1 in 10 enter below.
    const Camera camera = camera_at({200, 110, 500}, {200, 110, 0}, 30);
    const int first_exempt_row = static_cast<int>(std::ceil(middle_pixel.y + camera.focal_px.y / 10));
    std::vector<float> picture = picture_of({}, camera);
    picture[index_of({16, first_exempt_row})] = 300;
    const ErrorReport report = must(checker.check(camera, picture, 0.1));
    EXPECT_TRUE(report.passed());
    EXPECT_EQ(report.exempt_pixels, 33 * (25 - first_exempt_row));

    picture[index_of({16, first_exempt_row - 1})] = 0;
    EXPECT_EQ(must(checker.check(camera, picture, 0.1)).failed_pixels, 1);
}

/// Random whole heights, with a surface and a march that share nothing with the checker's.
class RoughMap {
public:
    static constexpr double relief_m = 20;
    static constexpr double steepest = 2.7;
    static constexpr double focal_px = 100;

    RoughMap(glm::ivec2 samples, std::mt19937& random) : shape_{samples.x, samples.y, {10, 12}} {
        heights_m_.resize(shape_.sample_count());
        for (float& height_m : heights_m_) height_m = static_cast<float>(random() % 21);
    }

    World world() const { return must(World::from_heights(heights_m_, shape_)); }

    bool covers(glm::dvec3 point_m, double margin_m = 0) const {
        const glm::dvec2 far_m = shape_.extent_m() - glm::dvec2(point_m.x, point_m.z);
        return std::min({point_m.x, point_m.z, far_m.x, far_m.y}) > margin_m;
    }

    double depth_m(glm::dvec3 point_m) const {
        const glm::dvec2 place = glm::dvec2(point_m.x, point_m.z) / shape_.spacing_m;
        const glm::ivec2 cell(place);
        const auto along_row = [&](int row) {
            const std::size_t west = row * shape_.width + cell.x;
            return heights_m_[west] + (heights_m_[west + 1] - heights_m_[west]) * (place.x - cell.x);
        };
        return std::lerp(along_row(cell.y), along_row(cell.y + 1), place.y - cell.y) - point_m.y;
    }

    /// Each step is a hundredth of a pixel. The eye is at least 2 m above the ground. The march ends
    /// `margin_px` from the map's edge.
    double marched_error_px(glm::dvec3 eye_m, glm::dvec3 ray, double drawn_m, double margin_px) const {
        double worst = drawn_m > 0 ? std::abs(depth_m(eye_m + drawn_m * ray)) / drawn_m : 0;
        double at_m = 0.5;
        while (covers(eye_m + at_m * ray, margin_px * at_m / focal_px) && (drawn_m == 0 || at_m < drawn_m)) {
            worst = std::max(worst, depth_m(eye_m + at_m * ray) / at_m);
            at_m *= 1 + 0.01 / focal_px;
        }
        return worst * focal_px;
    }

private:
    GridShape shape_;
    std::vector<float> heights_m_;
};

TEST(Checker, AgreesWithABruteForceMarchOnRoughMaps) {
    std::mt19937 random(7);
    const auto between = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(random()) / 0x1p32);
    };
    int passes = 0;
    int dips = 0;
    for (const glm::ivec2 samples :
         {glm::ivec2(2, 2), glm::ivec2(3, 9), glm::ivec2(17, 17), glm::ivec2(38, 23)}) {
        const RoughMap map(samples, random);
        const World world = map.world();
        const Checker checker = must(Checker::create(world));
        const glm::dvec2 extent_m = world.info().shape.extent_m();
        for (int i = 0; i < 100; ++i) {
            glm::dvec3 eye_m{between(0, extent_m.x), 0, between(0, extent_m.y)};
            eye_m.y = map.depth_m(eye_m) + between(2, RoughMap::relief_m);
            // One ray in four runs along a row or a column.
            const double turn = i % 4 == 0 ? glm::radians(22.5 * i) : between(0, 6.28);
            const glm::dvec3 ray =
                glm::normalize(glm::dvec3(std::cos(turn), between(-0.6, 0.1), std::sin(turn)));
            auto drawn_m = static_cast<float>(between(1, extent_m.y));
            if (i % 3 == 0 || !map.covers(eye_m + double{drawn_m} * ray)) drawn_m = 0;

            Camera camera = must(make_camera({.eye_m = eye_m, .target_m = eye_m + ray, .size_px = {1, 1}}));
            camera.focal_px = glm::dvec2(RoughMap::focal_px);
            const ErrorReport report = must(checker.check(camera, std::span(&drawn_m, 1), 1));
            SCOPED_TRACE(testing::Message() << samples.x << " samples wide, ray " << i);
            // The checker may find what lies between two steps, and forgive what a step to the side explains.
            EXPECT_LE(report.worst.error_px,
                      map.marched_error_px(eye_m, ray, drawn_m, 0) + 0.01 * (RoughMap::steepest + 1));
            EXPECT_GE(report.worst.error_px,
                      map.marched_error_px(eye_m, ray, drawn_m, aside_px) - RoughMap::steepest * aside_px);
            passes += report.failed_pixels == 0 ? 1 : 0;
            dips += report.worst.fault == Fault::passed_under ? 1 : 0;
        }
    }
    EXPECT_GT(passes, 30);
    EXPECT_GT(dips, 30);
}

}  // namespace
}  // namespace talus::test
