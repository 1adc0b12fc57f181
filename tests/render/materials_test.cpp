// What layers give a pixel, read from the surface images.
#include <numbers>
#include <set>

#include <gtest/gtest.h>
#include <glm/gtc/color_space.hpp>

#include "render/block_decoding.hpp"
#include "render/drawing.hpp"
#include "support/appearances.hpp"
#include "talus/surface.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

constexpr Look unlit{.show = Show::albedo};

World plane(glm::dvec2 slope = {0, 0}) {
    return make_world({129, 129}, [=](int x, int z) { return slope.x * (x - 64) + slope.y * (z - 64); });
}

Picture surface_of(const World& world, const Camera& camera) {
    return must(make_offscreen(world, {.surface_images = true}).render(camera, unlit));
}

TEST(Layers, AllSixteenAreMixedByTheirWeightsAndLabelled) {
    // Stripes from west to east, each fading into the next.
    AppearanceSettings settings;
    for (int layer = 0; layer < max_layers; ++layer) {
        if (layer % 4 == 0)
            settings.control_maps.push_back(make_bitmap({601, 2}, 4, [&](int x, int, int channel) {
                return std::max(1 - std::abs(x / 40.0 - layer - channel), 0.0);
            }));
        settings.layers.push_back(
            {.style = {.color = {layer / 16.0, 0.5, layer % 2}, .roughness = layer / 16.0},
             .control = ControlChannel{layer / 4, layer % 4}});
    }
    const World world = covered(plane(), settings);
    const Camera camera = from_above(world, 20, {600, 90});
    const Picture picture = surface_of(world, camera);
    std::set<int> labels;
    for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
        const double stripe = point_at(camera, picture, pixel).x / 128 * 15;
        const SurfacePixel& surface = picture.surface[index];
        ASSERT_NEAR(surface.albedo.r, stripe / 16, 0.005);
        ASSERT_NEAR(surface.roughness, stripe / 16, 0.005);
        ASSERT_NEAR(surface.layer, stripe, 0.52);
        ASSERT_NEAR(linear_color(picture, pixel).b, surface.albedo.b, 0.01);
        labels.insert(surface.layer);
    });
    EXPECT_EQ(labels.size(), max_layers);
    EXPECT_EQ(picture.surface[0].layer, -1);
}

TEST(Layers, FourOfEqualWeightAllShow) {
    AppearanceSettings settings{.control_maps = {make_bitmap({2, 2}, 4, [](int, int, int) { return 0.25; })}};
    for (int layer = 0; layer < 4; ++layer)
        settings.layers.push_back(
            {.style = {.color = {layer == 0, layer == 1, layer == 2}}, .control = ControlChannel{0, layer}});
    const World world = covered(plane(), settings);
    EXPECT_LT(
        glm::distance(surface_of(world, from_above(world, 20, {4, 4})).surface[5].albedo, glm::vec3(0.25)),
        0.01);
}

TEST(Layers, TheHigherOneWinsWhereWeightsAreEqual) {
    const auto is_high = [](int x) { return x >= 16; };
    const World world =
        covered(plane(), {.layers = {{.style = {.color = {0, 0, 0}}},
                                     {.style = {.size_m = 32, .shuffle = false},
                                      .height = make_bitmap<std::uint16_t>(
                                          {32, 32}, 1, [&](int x, int, int) { return is_high(x); }),
                                      .control = ControlChannel{}}},
                          .control_maps = {make_bitmap({2, 2}, 1, [](int, int, int) { return 0.5; })}});
    const Camera camera = from_above(world, 20, {64, 64});
    const Picture picture = surface_of(world, camera);
    EXPECT_GT(picture.surface[32 * 64 + 10].albedo.r, 0.98);
    EXPECT_LT(picture.surface[32 * 64 + 54].albedo.r, 0.02);
}

/// A layer whose normal map says that it rises to the top of its picture, by 1 in 2.
AppearanceSettings leaning_layer(bool is_directx) {
    const glm::dvec3 normal = glm::normalize(glm::dvec3(0, is_directx ? 0.5 : -0.5, 1)) * 0.5 + 0.5;
    return {
        .layers = {{.normal = make_bitmap({4, 4}, 3, [&](int, int, int channel) { return normal[channel]; }),
                    .normal_is_directx = is_directx}}};
}

TEST(Layers, NormalMapsLeanInTheGroundsOwnFrame) {
    // The top of a map is north on gentle ground, and up on a cliff.
    struct Case {
        glm::dvec2 slope;
        glm::dvec3 top;
    };
    for (const auto& [slope, top] :
         {Case{{0, 0}, {0, 0, -1}}, {{0.4, 0}, {0, 0, -1}}, {{30, 0}, {0, 1, 0}}, {{0, -30}, {0, 1, 0}}}) {
        const World world = covered(plane(slope), leaning_layer(slope.x > 0));
        const glm::dvec3 normal = glm::normalize(glm::dvec3(-slope.x, 1, -slope.y));
        const glm::dvec3 centre_m(64, 0, 64);
        const Picture picture =
            surface_of(world, camera_at(centre_m + 10.0 * normal, centre_m, 60, {16, 16}));
        const glm::dvec3 expected = glm::normalize(normal - 0.5 * (top - normal * glm::dot(top, normal)));
        EXPECT_LT(glm::distance(glm::dvec3(picture.surface[136].normal), expected), 0.03)
            << slope.x << "," << slope.y;
    }
}

AppearanceSettings checkered(bool shuffle) {
    return {
        .layers = {{.style = {.shuffle = shuffle}, .albedo = make_bitmap({64, 64}, 1, [](int x, int y, int) {
                                                       return (x / 32 + y / 32) % 2;
                                                   })}}};
}

TEST(Layers, KeepTheirSizeOnACliff) {
    const World world = covered(plane({30, 0}), checkered(false));
    const Camera camera = camera_at({44, 0.7, 64}, {64, 0, 64}, 60, {128, 128});
    const Picture picture = surface_of(world, camera);
    // The picture is 23 m across, and a square 2 m.
    glm::ivec2 changes(0);
    for (int step = 1; step < 128; ++step) {
        const auto is_white = [&](int x, int y) { return picture.surface[y * 128 + x].albedo.r > 0.5; };
        changes += glm::ivec2(is_white(step, 70) != is_white(step - 1, 70),
                              is_white(70, step) != is_white(70, step - 1));
    }
    EXPECT_NEAR(changes.x, 11.5, 1);
    EXPECT_NEAR(changes.y, 11.5, 1);
}

TEST(Layers, RepeatOnlyIfAskedAndAverageOutFarAway) {
    // From 55.4 m a pixel is half a metre, and from 1,800 m it is 16 m.
    const auto likeness = [](bool shuffle) {
        const World world = covered(plane(), checkered(shuffle));
        const Picture picture = surface_of(world, from_above(world, 32 * std::numbers::sqrt3, {128, 128}));
        double sum = 0;
        constexpr std::size_t pairs = std::size_t{128} * 96;
        for (std::size_t index = 0; index < pairs; ++index)
            sum += (picture.surface[index].albedo.r - 0.5) *
                   (picture.surface[index + std::size_t{128} * 32].albedo.r - 0.5);
        return sum / pairs;
    };
    EXPECT_LT(std::abs(likeness(true)), 0.25 * likeness(false));

    AppearanceSettings small = checkered(true);
    small.layers[0].style.size_m = 0.5;
    const World world = covered(plane(), small);
    const Picture far = surface_of(world, from_above(world, 1800, {128, 128}));
    int drawn = 0;
    for_each_drawn(far, [&](glm::ivec2, std::size_t index) {
        ASSERT_NEAR(far.surface[index].albedo.r, 0.5, 0.03);
        ++drawn;
    });
    EXPECT_GT(drawn, 40);
}

TEST(ColorMap, CoversTheMapNorthUpWhereItIsOpaque) {
    const World world =
        covered(plane(), {.layers = {{.style = {.color = {0, 0, 1}}}},
                          .color_map = make_bitmap({300, 520}, 4, [](int x, int y, int channel) {
                              return glm::dvec4(x / 299.0, y / 519.0, 0, x > 30 ? 1 : 0)[channel];
                          })});
    const Camera camera = from_above(world, 110, {256, 256});
    const Picture picture = surface_of(world, camera);
    for (const glm::ivec2 pixel : {glm::ivec2(60, 30), {200, 128}, {250, 250}}) {
        const glm::dvec3 at = point_at(camera, picture, pixel) / 128.0;
        EXPECT_LT(
            glm::distance(linear_color(picture, pixel), glm::convertSRGBToLinear(glm::dvec3(at.x, at.z, 0))),
            0.02);
    }
    EXPECT_EQ(linear_color(picture, {10, 100}), glm::dvec3(0, 0, 1));
}

TEST(BlockDecoding, GivesBackWhatWasCompressed) {
    const auto value = [](int x, int, int channel) { return (channel == 1 ? 31 - x : x) / 31.0; };
    const World world =
        covered(plane(), {.layers = {{.albedo = make_bitmap({32, 32}, 3, value),
                                      .height = make_bitmap<std::uint16_t>(
                                          {32, 32}, 1, [](int, int y, int) { return y / 31.0; })}}});
    std::vector<glm::u8vec4> texels(std::size_t{32} * 32);
    render::decode_bc3(world.data().appearance().read_texture(0), 32, texels);
    for (int index = 0; index < 32 * 32; ++index) {
        const int y = index / 32;
        const glm::dvec4 expected(value(index % 32, y, 0), value(index % 32, y, 1), value(index % 32, y, 2),
                                  y / 31.0);
        ASSERT_LT(glm::distance(glm::dvec4(texels[index]) / 255.0, expected), 0.035) << index;
    }
}

TEST(BuiltInMaterials, AreDrawnWhereTheQueriesHaveThem) {
    const World world = make_world(
        {129, 129, {2, 2}}, [](int x, int z) { return 2600 + 50 * std::sin(x / 25.0) * std::cos(z / 30.0); });
    // From afar the picture allows for slopes that averaging flattens, which the queries have no need to.
    const Camera camera = from_above(world, 2800, small_px);
    const Picture picture = must(make_offscreen(world, {.surface_images = true}).render(camera));
    const Surface surface(world);
    std::array<int, 3> agreeing{};
    int drawn = 0;
    for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
        const glm::dvec3 at_m = point_at(camera, picture, pixel);
        const int layer = picture.surface[index].layer;
        agreeing.at(layer) += surface.point({at_m.x, at_m.z}).layer == layer ? 1 : 0;
        ++drawn;
    });
    EXPECT_GT(agreeing[0] + agreeing[1] + agreeing[2], 0.95 * drawn);
    EXPECT_GT(std::ranges::min(agreeing), drawn / 100);
}

}  // namespace
}  // namespace talus::test
