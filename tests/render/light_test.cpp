// The shaded picture: its lights, its air and its edges.
#include <gmock/gmock.h>

#include "render/drawing.hpp"
#include "support/appearances.hpp"

namespace talus::test {
namespace {

World grey_plain() {
    return covered(make_world({65, 65, {100, 100}}, [](int, int) { return 0.0; }),
                   {.layers = {{.style = {.color = glm::dvec3(0.2), .roughness = 1}}}});
}

constexpr Look linear_night{.sun_elevation_degrees = -60, .haze = false, .tone_map = false};

TEST(PointLights, FallOffWithTheSquareOfTheDistanceAndEndAtTheirRange) {
    const World world = grey_plain();
    const Camera camera = from_above(world, 30, {64, 64});
    Look look = linear_night;
    const glm::dvec3 lamp_m(3195, 4, 3200);
    look.lights = {{lamp_m, {1, 0.5, 0}, 20, 1000}, {lamp_m + glm::dvec3(10, 0, 0), {0, 0, 1}, 20, 6}};
    const Picture picture = must(make_offscreen(world).render(camera, look));
    for (const glm::ivec2 pixel : {glm::ivec2(22, 32), {14, 40}, {10, 20}}) {
        const double distance_m = glm::distance(point_at(camera, picture, pixel), lamp_m);
        const double lit = 4 / distance_m;
        const double seen = 30 / glm::distance(point_at(camera, picture, pixel), camera.eye_m);
        // At a roughness of 1, the microfacets add this little to the albedo.
        const double expected = (0.2 + 0.015 / (lit + seen)) * 2.5 * 20 * lit / (distance_m * distance_m);
        EXPECT_NEAR(linear_color(picture, pixel).r, expected, 0.03 * expected);
        EXPECT_NEAR(linear_color(picture, pixel).g, expected / 2, 0.02 * expected);
        EXPECT_LT(linear_color(picture, pixel).b, 0.001);
    }
    EXPECT_GT(linear_color(picture, {41, 32}).b, 0.2);
}

TEST(Fog, TakesLightAsBeersLawSaysAtOneDensityOrThinningUpwards) {
    const World world = grey_plain();
    vulkan::Offscreen offscreen = make_offscreen(world);
    const Camera camera = camera_at({100, 200, 3200}, {1000, 0, 3200}, 30, {32, 32});
    Look look{.sun_elevation_degrees = 60, .haze = false, .tone_map = false, .fog = {.color = {0, 0, 0}}};
    const Picture clear = must(offscreen.render(camera, look));
    const auto expect_mean_density = [&](double per_m) {
        const Picture foggy = must(offscreen.render(camera, look));
        for (const int row : {12, 20, 31})
            EXPECT_NEAR(linear_color(foggy, {16, row}).g / linear_color(clear, {16, row}).g,
                        std::exp(-per_m * clear.distance_m[row * 32 + 16]), 0.015);
    };
    look.fog.density_per_m = 1e-3;
    expect_mean_density(1e-3);
    // Of the 200 m down to the ground, 50 are under the base.
    look.fog = {.valley_density_per_m = 2e-3, .base_m = 50, .thickness_m = 40, .color = {0, 0, 0}};
    expect_mean_density(2e-3 * (50 + 40 * (1 - std::exp(-150.0 / 40))) / 200);
}

TEST(Daylight, IsWhiteUnderABlueSkyAtNoonAndRedAtSunset) {
    const World world = grey_plain();
    vulkan::Offscreen offscreen = make_offscreen(world);
    const Camera west = camera_at({3200, 10, 3200}, {0, 10, 3200}, 60, {32, 32});
    const Picture noon = must(offscreen.render(west, {90, 70}));
    EXPECT_GT(linear_color(noon, {16, 0}).b, 1.8 * linear_color(noon, {16, 0}).r);
    EXPECT_NEAR(linear_color(noon, {16, 31}).b / linear_color(noon, {16, 31}).r, 1, 0.15);
    const Picture sunset = must(offscreen.render(west, {255, 1}));
    EXPECT_GT(linear_color(sunset, {16, 15}).r, 1.3 * linear_color(sunset, {16, 15}).b);
}

TEST(ShadedPicture, IsTheSameOnEveryPathAndInEitherKindOfShading) {
    const World world = covered(make_world({140, 140, {2, 2}}, rough_hills(40)), stony_slopes());
    const Camera camera = camera_at(above(world, {60, 60}, 25), {200, 0, 200}, 60, {128, 72});
    const Picture first =
        must(make_offscreen(world, {.pixel_error = 0.5, .path = Path::compute}).render(camera));
    for (const auto& [path, shading] :
         {std::pair(Path::tessellation, Shading::deferred), {Path::grid, Shading::forward}}) {
        const Picture other = must(
            make_offscreen(world, {.pixel_error = 0.5, .path = path, .shading = shading}).render(camera));
        int different = 0;
        for (std::size_t index = 0; index < first.color.size(); index += 4)
            different += std::abs(first.color[index + 1] - other.color[index + 1]) > 8 ? 1 : 0;
        EXPECT_LT(different, 128 * 72 / 50) << path;
    }
}

TEST(OcclusionView, ShowsWhatTheWorldHasBaked) {
    const World world = hills();
    const Camera camera = from_above(world, 800, {320, 320});
    const Picture picture = must(make_offscreen(world).render(camera, {.show = Show::ao}));
    int darkest = 255;
    for (int step = 0; step < 320; step += 7) {
        const glm::dvec3 at_m = point_at(camera, picture, {step, step});
        const int shown = picture.color[std::size_t{4} * 321 * step];
        EXPECT_NEAR(shown, 255 * must(world.ambient_occlusion_at({at_m.x, at_m.z})), 4);
        darkest = std::min(darkest, shown);
    }
    EXPECT_LT(darkest, 245);
}

TEST(Fxaa, BringsASlantedOutlineNearerToItsTrueCoverage) {
    // The map's straight north edge, white against the haze, under a rolled camera.
    const World world =
        covered(make_world({9, 9, {1000, 1000}}, [](int, int) { return 0.0; }), {.layers = {{}}});
    const Camera camera = must(make_camera({{4000, 100, 0}, {4000, 0, 0}, {0.1, 0, 1}, 60, {96, 32}}));
    const auto error = [&](bool fxaa) {
        const Picture picture = must(make_offscreen(world, {.fxaa = fxaa})
                                         .render(camera, {.sun_elevation_degrees = 70, .haze = false}));
        const double ground = std::max(linear_color(picture, {48, 2}).r, linear_color(picture, {48, 29}).r);
        const double sky = std::min(linear_color(picture, {48, 2}).r, linear_color(picture, {48, 29}).r);
        double sum = 0;
        for (int y = 10; y < 22; ++y) {
            for (int x = 16; x < 80; ++x) {
                const glm::dvec3 ray = camera.ray({x + 0.5, y + 0.5});
                const double covered_share = std::clamp(0.5 + ray.z * camera.focal_px.y, 0.0, 1.0);
                sum += std::pow((linear_color(picture, {x, y}).r - sky) / (ground - sky) - covered_share, 2);
            }
        }
        return sum;
    };
    EXPECT_LT(error(true), 0.4 * error(false));
}

TEST(Sharpening, IsAnUnsharpMaskWithinTheRangeOfAPixelsNeighbours) {
    const World world = make_world({130, 120}, rough_hills(30));
    const Camera camera = camera_at({25, 45, 25}, {75, 10, 70}, 60, {67, 41});
    const Picture soft = must(make_offscreen(world, {.fxaa = true}).render(camera));
    const Picture sharp = must(make_offscreen(world, {.fxaa = true, .sharpen = 0.5}).render(camera));
    int changed = 0;
    GridRect{{0, 0}, camera.size_px}.for_each([&](glm::ivec2 pixel) {
        const auto green = [&](int x, int y) {
            return linear_color(soft, glm::clamp(pixel + glm::ivec2(x, y), {0, 0}, camera.size_px - 1)).g;
        };
        const std::array cross{green(0, 0), green(-1, 0), green(1, 0), green(0, -1), green(0, 1)};
        const auto [lowest, highest] = std::ranges::minmax(cross);
        const double detail = cross[0] - (cross[1] + cross[2] + cross[3] + cross[4]) / 4;
        const double expected = std::clamp(cross[0] + detail, lowest, highest);
        // Both pictures are rounded to 8 bits.
        EXPECT_NEAR(linear_color(sharp, pixel).g, expected, 0.015) << pixel.x << ", " << pixel.y;
        changed += std::abs(expected - cross[0]) > 0.02 ? 1 : 0;
    });
    EXPECT_GT(changed, 50);
}

TEST(DerivativeNormals, AreThoseOfTheTrianglesAndNeedForwardShading) {
    // A roof, whose ridge the smooth normals round off.
    const World world = make_world({9, 9, {10, 10}}, [](int x, int) { return -5.0 * std::abs(x - 4); });
    const Camera camera = from_above(world, 30, {32, 32});
    const Picture picture =
        must(make_offscreen(
                 world, {.path = Path::grid, .shading = Shading::forward, .normals = Normals::derivatives})
                 .render(camera, {.show = Show::normals}));
    const double east = 127.5 * (1 + 0.5 / std::hypot(0.5, 1));
    EXPECT_NEAR(picture.color[std::size_t{4} * (16 * 32 + 17)], east, 1.5);
    EXPECT_NEAR(picture.color[std::size_t{4} * (16 * 32 + 14)], 255 - east, 1.5);
    EXPECT_THAT(error_of(validate(vulkan::RendererSettings{.normals = Normals::derivatives})),
                testing::HasSubstr("forward"));
}

}  // namespace
}  // namespace talus::test
