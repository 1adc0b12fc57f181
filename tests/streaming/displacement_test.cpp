// Displacement tiles, against the points that queries work out one by one.
#include <gtest/gtest.h>

#include "support/appearances.hpp"
#include "support/terrains.hpp"
#include "talus/live_world.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

void expect_the_bits_of_queries(const World& world, GridRect points) {
    std::vector<float> rise_m(points.count());
    world.data().probe().fill(points, rise_m);
    GroundProbe probe = world.data().probe();
    auto filled = rise_m.begin();
    int differing = 0;
    points.for_each([&](glm::ivec2 point) { differing += *filled++ != probe.lattice_rise_m(point) ? 1 : 0; });
    EXPECT_EQ(differing, 0) << "from " << points.first.x << "," << points.first.y;
    EXPECT_LT(std::ranges::min(rise_m), std::ranges::max(rise_m));
}

TEST(DisplacementTiles, HaveTheBitsThatQueriesGet) {
    const auto stripes = [](int x, int z, int channel) {
        return std::max(std::sin(0.11 * x * (channel + 1) + 0.07 * z), 0.0);
    };
    AppearanceSettings settings{
        .control_maps = {make_bitmap({700, 301}, 4, stripes), make_bitmap({9, 9}, 2, stripes)},
        .detail_spacing_m = 0.4};
    for (int layer = 0; layer < 6; ++layer) {
        LayerSettings& own = settings.layers.emplace_back();
        own.control = ControlChannel{layer / 4, layer % 4};
        own.style = {.size_m = 1.3 + layer, .displacement_m = layer == 2 ? 0 : 0.3, .shuffle = layer != 1};
        own.height = make_bitmap<std::uint16_t>(
            {16, 16}, 1, [&](int x, int z, int) { return stripes(5 * x, 9 * z, layer); });
    }
    const World bare = make_world({300, 280, {1.5, 1.1}}, rough_hills(40));
    const World mapped = covered(bare, settings);
    settings.layers[3].style.rule.min_slope_degrees = 15;
    settings.layers[4].style.rule = {.min_altitude_m = 20, .altitude_blend_m = 30};
    settings.layers[4].control.reset();
    LiveWorld live(covered(bare, settings));
    const World ruled = live.now();
    for (const int layer : {0, 5})
        must(live.apply(Paint{.brush = {{385.0 + layer, 280}, 25}, .layer = layer, .strength = 0.7}));

    for (const World& world : {mapped, ruled, live.now()}) {
        ASSERT_EQ(world.data().appearance().displacement_level(), -2);
        // At the first corner, across tiles and pages, and beyond the last corner.
        for (const glm::ivec2 first : {glm::ivec2(0, 0), {850, 935}, {990, 1005}, {1130, 1095}})
            expect_the_bits_of_queries(world, {first, first + glm::ivec2(75, 30)});
    }
}

}  // namespace
}  // namespace talus::test
