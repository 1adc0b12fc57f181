#include <random>

#include <gmock/gmock.h>

#include "render/drawing.hpp"

namespace talus::test {
namespace {

/// A cone that stands 40 m out of water at 0, on a bed 60 m deep.
World island() {
    return make_world({129, 129, {8, 8}},
                      [](int x, int z) { return std::max(40 - 2 * std::hypot(x - 64, z - 64), -60.0); });
}

struct Agreement {
    double worst_px = 0;
    int water_pixels = 0;
    int cracks = 0;  ///< Pixels that show what lies under the water, or nothing.
};

/// The query shares no selection or triangle with the picture.
Agreement compare_with_query(const World& world, const Water& water, double time_s, const Camera& camera,
                             const Picture& picture, double error_px) {
    Agreement found;
    const int stride = is_thorough() ? 1 : 7;
    for (int index = 0; index < std::ssize(picture.distance_m); ++index) {
        const glm::ivec2 pixel(index % picture.size_px.x, index / picture.size_px.x);
        const double distance_m = picture.distance_m[index];
        if (distance_m == 0) {
            found.cracks += camera.ray(glm::dvec2(pixel) + 0.5).y * camera.focal_px.y < -error_px ? 1 : 0;
            continue;
        }
        const glm::dvec3 at_m = point_at(camera, picture, pixel);
        const double px_per_m = camera.focal_px.y / distance_m;
        found.cracks += (-water.reach_m() - at_m.y) * px_per_m > error_px ? 1 : 0;
        if (index % stride != 0) continue;
        const double off_px =
            (at_m.y - water.at({at_m.x, at_m.z}, time_s).value_or(WaterPoint{NAN}).height_m) * px_per_m;
        const double over_ground_px = (at_m.y - world.height_at({at_m.x, at_m.z}).value_or(-1e9)) * px_per_m;
        if (off_px > 0 && over_ground_px <= error_px) continue;
        found.worst_px = std::max(found.worst_px, std::abs(off_px));
        ++found.water_pixels;
    }
    return found;
}

void expect_true_water(const vulkan::RendererSettings& settings, int view_count) {
    const World world = island();
    const Water calm = must(Water::create(world));
    vulkan::Offscreen offscreen = make_offscreen(world, settings);
    std::mt19937 random(1 + static_cast<int>(settings.path));
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    double worst_share = 0;
    int water_pixels = 0;
    for (int view = 0; view < view_count; ++view) {
        const Water water = must(calm.with({.wind_m_per_s = between(2, 25),
                                            .wind_from_degrees = between(0, 360),
                                            .choppiness = view % 2 == 0 ? 1 : 0.5}));
        const double time_s = view % 3 == 0 ? between(-1e8, 1e8) : between(0, 100);
        // Over the shallows, off the map, and very far from it.
        const glm::dvec2 at_m{std::array{300.0, -400.0, -3e6}[view % 3], between(300, 700)};
        const double above_m = std::exp(between(-0.7, 5));
        const glm::dvec3 eye_m(at_m.x, water.at(at_m, time_s).value_or(WaterPoint()).height_m + above_m,
                               at_m.y);
        const Camera camera = camera_at(eye_m, eye_m + glm::dvec3{1, between(-1, 0.1), between(-1, 1)},
                                        between(30, 90), is_thorough() ? glm::ivec2(640, 360) : small_px);
        const double error_px = std::array{1.0, 0.5, 4.0, 2.0}[view % 4];
        must(offscreen.set_pixel_error(error_px));
        offscreen.set_water(water);
        offscreen.set_time(time_s);
        const Picture picture = must(offscreen.render(camera, plain));

        const FrameStatistics& statistics = picture.statistics;
        const bool is_capped = settings.detail.max_triangles != 0;
        EXPECT_TRUE(is_capped ? statistics.water_triangles <= settings.detail.max_triangles
                              : statistics.bound_met)
            << settings.path << ", view " << view << ": " << statistics.water_triangles;
        const Agreement found =
            compare_with_query(world, water, time_s, camera, picture, statistics.selected_error_px);
        EXPECT_LE(found.worst_px, statistics.selected_error_px) << settings.path << ", view " << view;
        EXPECT_EQ(found.cracks, 0) << settings.path << ", view " << view;
        worst_share = std::max(worst_share, found.worst_px / statistics.selected_error_px);
        water_pixels += found.water_pixels;
    }
    EXPECT_GT(water_pixels, 2000 * view_count);
    testing::Test::RecordProperty(std::string("worst_share_") + name_of(settings.path),
                                  std::to_string(worst_share));
}

TEST(DrawnWater, AgreesWithItsQueryAndNeverCracks) {
    for (const Path path : all_paths) expect_true_water({.path = path}, is_thorough() ? 60 : 4);
    expect_true_water({.path = Path::compute, .tuning = Tuning::gpu}, is_thorough() ? 60 : 2);
    expect_true_water({.path = Path::grid, .shading = Shading::forward}, is_thorough() ? 60 : 2);
}

TEST(DrawnWater, KeepsToABudgetAndReportsTheErrorThatThisLeaves) {
    expect_true_water({.detail = {.max_triangles = 100'000}}, is_thorough() ? 60 : 4);
}

TEST(DrawnWater, OfALakeCoversJustWhatIsLowerWithinItsRegion) {
    const World world = island();
    const Region region{{200, 250}, {512, 800}};
    vulkan::Offscreen offscreen = make_offscreen(world, {.surface_images = true});
    offscreen.set_water(
        must(Water::create(world, {.kind = WaterKind::lake, .level_m = 10, .region = region})));
    const Camera camera = from_above(world, 800, small_px);
    const Picture picture = must(offscreen.render(camera));
    int wet = 0;
    int wrong = 0;
    for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
        const glm::dvec3 ray = camera.ray(glm::dvec2(pixel) + 0.5);
        const glm::dvec2 at_m = glm::dvec2(512) + glm::dvec2(ray.x, ray.z) * 790.0;
        const double depth_m = 10 - world.height_at(at_m).value_or(-60);
        const double inside_m = std::min({at_m.x - 200, 512 - at_m.x, at_m.y - 250, 800 - at_m.y, depth_m});
        const bool is_wet = picture.surface[index].layer == water_label;
        wet += is_wet ? 1 : 0;
        wrong += std::abs(inside_m) > 2 && is_wet != (inside_m > 0) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0);
    EXPECT_GT(wet, 5000);
}

TEST(DrawnWater, DoesNotSparkleFarOff) {
    const World world = island();
    vulkan::Offscreen offscreen = make_offscreen(world);
    offscreen.set_water(must(Water::create(world, {.wind_m_per_s = 9})));
    // Into the sun's glitter. The rows that are judged see water from 1 km on.
    const Camera camera = camera_at({-3000, 100, 0}, {-4000, 100, 0});
    const Look look{.sun_azimuth_degrees = 270, .sun_elevation_degrees = 12};
    const Picture first = must(offscreen.render(camera, look));
    offscreen.set_jitter({0.25, 0});
    const Picture second = must(offscreen.render(camera, look));
    const auto row = [](int y) { return std::size_t{4} * small_px.x * y; };
    int greatest = 0;
    for (std::size_t index = row(91); index < row(105); ++index)
        greatest = std::max(greatest, std::abs(first.color[index] - second.color[index]));
    EXPECT_LE(greatest, 12);
    EXPECT_GT(linear_color(first, {160, 100}).g, 2 * linear_color(first, {10, 100}).g);
}

TEST(DrawnWater, ShowsNoPatternWhenCalmOrSeenFromOnHigh) {
    const World world = island();
    vulkan::Offscreen offscreen = make_offscreen(world);
    for (const auto& [wind_m_per_s, height_m] : {std::pair{0.0, 10.0}, {7.0, 300'000.0}}) {
        offscreen.set_water(must(Water::create(world, {.wind_m_per_s = wind_m_per_s})));
        const Picture picture =
            must(offscreen.render(camera_at({-1e6, height_m, 0}, {-1e6, 0, -height_m / 2}),
                                  {.sun_azimuth_degrees = 180, .haze_scale = 0}));
        int greatest = 0;
        for (std::size_t index = 4; index < picture.color.size(); ++index)
            if (index / 4 % small_px.x != 0)
                greatest = std::max(greatest, std::abs(picture.color[index] - picture.color[index - 4]));
        EXPECT_LE(greatest, 3) << wind_m_per_s;
    }
}

TEST(DrawnWater, IsRefusedForAnotherWorldOrATimeThatIsNoNumber) {
    vulkan::Offscreen offscreen = make_offscreen(hills());
    const Camera camera = camera_at({0, 900, 0}, {500, 0, 500});
    offscreen.set_water(must(Water::create(island())));
    EXPECT_THAT(error_of(offscreen.render(camera)), testing::HasSubstr("another size or place"));
    offscreen.set_time(NAN);
    EXPECT_THAT(error_of(offscreen.render(camera)), testing::HasSubstr("time"));
}

}  // namespace
}  // namespace talus::test
