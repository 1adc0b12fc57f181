// A pixel's label is the layer that a query gives for its point.
#include <map>

#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "support/appearances.hpp"
#include "talus/surface.hpp"

namespace talus::test {
namespace {

/// From head height. Returns how many pixels each layer has.
std::map<int, int> expect_agreement(const World& world, ShadingCost cost = ShadingCost::full) {
    vulkan::Offscreen offscreen =
        make_offscreen(world, {.detail = {.shading_cost = cost}, .surface_images = true});
    const Surface surface(world);
    std::map<int, int> pixels;
    for (const glm::dvec2 position_m : {glm::dvec2(30, 40), {100, 70}}) {
        const Camera camera =
            camera_at(above(world, position_m, 1.7), above(world, position_m + 4.0, 0), 60, {160, 90});
        const Picture picture = must(offscreen.render(camera, cost == ShadingCost::full ? plain : Look()));
        int drawn = 0;
        int differing = 0;
        for_each_drawn(picture, [&](glm::ivec2 pixel, std::size_t index) {
            const glm::dvec3 at_m = point_at(camera, picture, pixel);
            differing += surface.point({at_m.x, at_m.z}).layer != picture.surface[index].layer ? 1 : 0;
            ++pixels[picture.surface[index].layer];
            ++drawn;
        });
        // Those along a border, which the mesh's error or a filter's rounding moves.
        EXPECT_LT(differing, drawn / 200) << "of " << drawn << " from " << position_m.x;
    }
    return pixels;
}

World swells(double base_m, double amplitude_m) {
    return make_world({129, 129}, [=](int x, int z) {
        return base_m + amplitude_m * std::sin(x / 3.0) * std::cos(z / 4.0);
    });
}

TEST(Labels, AreTheQueriedLayersWhereHeightsBlendAndDisplace) {
    AppearanceSettings settings{
        .layers = {{.noise = HeightNoise{}},
                   {.style = {.size_m = 3, .displacement_m = 0.4},
                    .noise = HeightNoise{},
                    .control = ControlChannel{}},
                   {.style = {.displacement_m = 0.4,
                              .rule = {.min_altitude_m = 0.15, .altitude_blend_m = 0.1}},
                    .noise = HeightNoise{}}},
        .control_maps = {make_bitmap({65, 65}, 1,
                                     [](int x, int y, int) { return 0.5 + 0.3 * std::sin(x + 2 * y); })},
        .detail_spacing_m = 0.25};
    for (const auto& [layer, count] : expect_agreement(covered(swells(0, 0.5), settings)))
        EXPECT_GT(count, 1000) << layer;
}

TEST(Labels, AreTheFirstOfLayersWithEqualWeights) {
    AppearanceSettings settings{.layers = {{.control = ControlChannel{1, 3}}}};
    for (int map = 0; map < 2; ++map)
        settings.control_maps.push_back(
            make_bitmap({2, 2}, 4, [&](int, int, int channel) { return channel < 3 ? 1.0 / 6 : 0; }));
    for (int layer = 0; layer < 6; ++layer)
        settings.layers.push_back({.control = ControlChannel{layer / 3, layer % 3}});
    const std::map<int, int> pixels = expect_agreement(covered(swells(0, 0.5), settings));
    ASSERT_EQ(pixels.size(), 1);
    EXPECT_EQ(pixels.begin()->first, 1);
}

TEST(Labels, AreTheQueriedBuiltInMaterialsAtAnyShadingCost) {
    for (const ShadingCost cost : {ShadingCost::full, ShadingCost::low})
        EXPECT_GE(expect_agreement(swells(2600, 2), cost).size(), 2);
}

}  // namespace
}  // namespace talus::test
