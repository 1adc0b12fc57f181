// Layers' weights, displacement and occlusion as the CPU has them, against their definitions.
#include <numbers>
#include <numeric>

#include <gmock/gmock.h>
#include <glm/trigonometric.hpp>

#include "support/appearances.hpp"
#include "support/files.hpp"
#include "support/terrains.hpp"
#include "talus/bake.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

World level_ground(GridShape shape = {101, 51, {2, 2}}) {
    return make_world(shape, [](int, int) { return 50.0; });
}

LayerSettings painted(int map, int channel) {
    return {.control = ControlChannel{map, channel}};
}

TEST(Weights, OfControlMapsOfAnySizeAreStretchedOverTheMapAndNormalised) {
    // Wider than a page, and summing to less than 1.
    AppearanceSettings settings{
        .control_maps = {
            make_bitmap({601, 3}, 4, [](int x, int, int channel) { return channel == 1 ? x / 1200.0 : 0.1; }),
            make_bitmap({1, 1}, 1, [](int, int, int) { return 0.2; })}};
    settings.layers = {painted(0, 0), painted(0, 1), painted(0, 2), painted(0, 3), painted(1, 0)};
    const World world = covered(level_ground(), settings);
    for (const double x_m : {0.0, 85.2, 85.4, 133.0, 200.0}) {
        const double sum = 0.5 + x_m / 400;
        const auto weights = must(world.layer_weights_at({x_m, 31}));
        EXPECT_NEAR(weights[0], 0.1 / sum, 0.006);
        EXPECT_NEAR(weights[1], x_m / 400 / sum, 0.006);
        EXPECT_NEAR(weights[4], 0.2 / sum, 0.006);
        EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0), 1, 1e-5);
    }
}

TEST(Weights, OfMasksLeaveTheRestToAnUnpaintedFirstLayer) {
    const World world = covered(
        level_ground(), {.layers = {{}, painted(0, 0)},
                         .control_maps = {make_bitmap({2, 2}, 1, [](int, int z, int) { return z; })}});
    EXPECT_NEAR(must(world.layer_weights_at({7, 25}))[0], 0.75, 1e-3);
}

TEST(Weights, OfASmallMapStayInPlaceBesideALargeOne) {
    const World world = covered(
        level_ground(), {.layers = {{}, painted(0, 0), painted(1, 0)},
                         .control_maps = {make_bitmap({3, 1}, 1, [](int x, int, int) { return x == 0; }),
                                          make_bitmap({257, 257}, 1, [](int, int, int) { return 0; })}});
    EXPECT_NEAR(must(world.layer_weights_at({25, 25}))[1], 0.75, 0.004);
}

TEST(Weights, FollowRulesWhereNoMapClaimsTheGround) {
    // Level, and then 45 degrees up to a plateau at 100 m.
    const World ramp = make_world({301, 21}, [](int x, int) { return std::clamp(x - 100.0, 0.0, 100.0); });
    AppearanceSettings settings{.control_maps = {make_bitmap({2, 21}, 2, [](int, int z, int channel) {
                                    return channel == 0 && z < 10;
                                })}};
    settings.layers = {painted(0, 0), painted(0, 1), {}};
    settings.layers[1].style.rule.min_slope_degrees = 30;
    settings.layers[2].style.rule = {.min_altitude_m = 80, .altitude_blend_m = 5};
    const World world = covered(ramp, settings);
    EXPECT_EQ(must(world.layer_weights_at({50, 15}))[0], 1);
    EXPECT_EQ(must(world.layer_weights_at({150, 15}))[1], 1);
    EXPECT_NEAR(must(world.layer_weights_at({150, 5}))[0], 1,
                1e-6);                                        // The map has the last word on a painted layer,
    EXPECT_EQ(must(world.layer_weights_at({250, 5}))[2], 1);  // but one with only a rule lies on top.
}

TEST(Displacement, AddsTheWeightedHeightMapOnItsLattice) {
    const auto wave = [](double x_m) { return 0.5 + 0.5 * std::sin(x_m * std::numbers::pi / 4); };
    LayerSettings ripples = painted(0, 0);
    ripples.style = {.size_m = 8, .displacement_m = 0.3, .shuffle = false};
    ripples.height =
        make_bitmap<std::uint16_t>({32, 32}, 1, [&](int x, int, int) { return wave((x + 0.5) / 4); });
    const World world =
        covered(level_ground(), {.layers = {{}, ripples},
                                 .control_maps = {make_bitmap({2, 2}, 1, [](int, int z, int) { return z; })},
                                 .detail_spacing_m = 0.25});
    EXPECT_EQ(world.appearance_info().detail_spacing_m, glm::dvec2(0.25));
    EXPECT_NEAR(world.appearance_info().highest_rise_m, 0.15, 1e-3);
    for (int step = 0; step <= 800; step += 7) {
        const glm::dvec2 at_m(step / 4.0, step / 8.0);
        const double expected_m = 50 + (wave(at_m.x) - 0.5) * 0.3 * at_m.y / 100;
        EXPECT_NEAR(world.height_at(at_m).value_or(0), expected_m, 1e-3);
        EXPECT_NEAR(world.estimate_height(at_m).value_or(HeightEstimate()).height_m, expected_m, 1e-3);
    }
    const auto height_m = [&](double x_m) { return world.height_at({x_m, 100}).value_or(0); };
    EXPECT_NEAR(height_m(2.1), 0.6 * height_m(2) + 0.4 * height_m(2.25), 1e-9);
}

TEST(Displacement, LeavesTheSurfaceAloneUnlessALayerAsks) {
    AppearanceSettings settings = stony_slopes();
    settings.layers[1].style.displacement_m = 0;
    const World plain = make_world({40, 40}, rough_hills(30));
    EXPECT_EQ(covered(plain, settings).height_at({13.3, 20.1}), plain.height_at({13.3, 20.1}));
}

TEST(Appearance, SurvivesSavingAndBakingWithItsLook) {
    AppearanceSettings settings = stony_slopes();
    settings.layers[0].name = "Gr\u00e4ser \"1\"";
    settings.look = Look{
        .sun_azimuth_degrees = 12, .shadows = false, .fog = {.density_per_m = 1e-3}, .lights = {{{1, 2, 3}}}};
    const World world = covered(make_world({300, 40}, rough_hills(30)), settings);
    const ScratchFolder folder;
    must(world.save(folder / "saved.talus"));
    must(bake(*world_source(world, {1, 1}), folder / "baked.talus", {.appearance = world.appearance()}));
    for (const char* name : {"saved.talus", "baked.talus"}) {
        const World opened = must(World::open(folder / name));
        must(opened.verify());
        EXPECT_EQ(opened.appearance_info().look, settings.look);
        EXPECT_EQ(opened.appearance_info().layers.at(0).name, settings.layers[0].name);
        EXPECT_EQ(opened.appearance_info().layers.at(1).style, settings.layers[1].style);
        EXPECT_EQ(opened.height_at({270.3, 20.1}), world.height_at({270.3, 20.1}));
    }
    const World relit = must(world.with(must(with_look(world.appearance(), std::nullopt))));
    EXPECT_FALSE(relit.appearance_info().look);
    EXPECT_EQ(relit.height_at({270.3, 20.1}), world.height_at({270.3, 20.1}));
}

TEST(Appearance, OfTheFrozenFileOpensWhole) {
    const World world = must(World::open(fixture("version1_appearance.talus")));
    must(world.verify());
    EXPECT_EQ(world.info().georeference.value_or(Georeference()).first_sample,
              glm::dvec2(500'000, 4'000'000));
    EXPECT_EQ(world.appearance_info().look.value_or(Look()).sun_azimuth_degrees, 100);
    EXPECT_EQ(world.appearance_info().layers.at(1).name, "stones");
    EXPECT_FALSE(world.height_at({2.5, 2.5}));
    EXPECT_NEAR(must(world.layer_weights_at({6, 4}))[1], 0.75, 1e-6);
    EXPECT_NEAR(world.height_at({6, 4}).value_or(0), 6 + 0.75 * 0.5 * 0.4, 1e-4);
}

TEST(Appearance, NamesTheLayerThatIsWrong) {
    const auto refusal = [](const LayerSettings& layer) {
        return error_of(make_appearance({.layers = {{}, layer}}));
    };
    EXPECT_THAT(refusal({.name = "moss"}), HasSubstr("layer 'moss': it would lie nowhere"));
    EXPECT_THAT(refusal(painted(2, 0)), HasSubstr("layer 1: there is no control map 2"));
    EXPECT_THAT(refusal({.style = {.size_m = NAN}}), HasSubstr("size cannot be 'nan'"));
    EXPECT_THAT(refusal({.style = {.displacement_m = 1}}), HasSubstr("nothing to displace by"));
    EXPECT_THAT(refusal({.albedo = {{4, 4}, 3, {1, 2, 3}}}), HasSubstr("the albedo map has 3 values"));
    EXPECT_THAT(error_of(make_appearance({.layers = std::vector<LayerSettings>(17)})), HasSubstr("up to 16"));
    EXPECT_THAT(error_of(level_ground().layer_weights_at({1, 1})), HasSubstr("no layers"));
}

TEST(Occlusion, IsNoneOnAnyPlaneUpToItsEdges) {
    const World world = make_world({300, 271, {2, 3}}, [](int x, int z) { return 1.5 * x - 0.7 * z; });
    for (const glm::dvec2 at_m : {glm::dvec2(0, 0), {598, 810}, {512, 768}, {597, 3}, {300, 400}})
        EXPECT_NEAR(must(world.ambient_occlusion_at(at_m)), 1, 0.004) << at_m.x << "," << at_m.y;
}

TEST(Occlusion, InAValleyIsThatOfTheSkyLeftBetweenItsWalls) {
    // An endless valley with walls at an angle a leaves cos(a) of the cosine-weighted sky to its floor.
    for (const double wall_degrees : {20, 45}) {
        const World world = make_world(
            {513, 300}, [&](int x, int) { return std::abs(x - 256) * std::tan(glm::radians(wall_degrees)); });
        EXPECT_NEAR(must(world.ambient_occlusion_at({256, 150})), std::cos(glm::radians(wall_degrees)), 0.02);
    }
}

TEST(Occlusion, HasNoSeamBetweenTiles) {
    const World world = make_world({600, 530, {5, 5}}, rough_hills(500));
    const int first_page = world.data().appearance().virtual_textures().back().first_page;
    const auto pages = world.data().load_now(
        std::array<TileId, 2>{{{first_page + 1, TileKind::pages}, {first_page + 2, TileKind::pages}}});
    int darkest = 255;
    for (std::size_t row = 0; row < shader::page_texels; ++row) {
        const glm::u8vec4 texel = std::get<Page>(*pages[1]).texels[row * shader::page_texels];
        EXPECT_EQ(std::get<Page>(*pages[0]).texels[row * shader::page_texels + shader::tile_cells], texel)
            << row;
        darkest = std::min<int>(darkest, texel.x);
    }
    EXPECT_LT(darkest, 240);
}

}  // namespace
}  // namespace talus::test
