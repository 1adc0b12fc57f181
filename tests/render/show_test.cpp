// The views of detail and error, and a frozen selection.
#include <algorithm>

#include <gtest/gtest.h>

#include "render/drawing.hpp"
#include "talus/legend.hpp"

namespace talus::test {
namespace {

/// With the sun overhead, level ground has a legend's own colours.
Look at_noon(Show show) {
    return {.sun_elevation_degrees = 90, .show = show};
}

glm::ivec3 color_at(const Picture& picture, glm::ivec2 pixel) {
    const std::uint8_t* color = &picture.color[std::size_t{4} * (pixel.y * picture.size_px.x + pixel.x)];
    return {color[0], color[1], color[2]};
}

/// The label of the entry whose colour a pixel has.
std::string label_at(const Picture& picture, glm::ivec2 pixel, Show show) {
    for (const auto& [label, color] : legend_of(show, 1).entries)
        if (glm::all(
                glm::lessThanEqual(glm::abs(color_at(picture, pixel) - glm::ivec3(color)), glm::ivec3(2))))
            return label;
    return "none";
}

struct Way {
    Path path;
    Lod lod = Lod::error;
    Shading shading = Shading::deferred;
    Tuning tuning = Tuning::automatic;
};

class EveryWay : public testing::TestWithParam<Way> {
protected:
    static vulkan::RendererSettings settings() {
        const auto [path, lod, shading, tuning] = GetParam();
        return {.path = path,
                .shading = shading,
                .tuning = tuning,
                .detail = {.lod = lod, .morph = true, .factors = {.greatest = 8, .patches_across = 16}}};
    }

    /// With a cliff, and an eye that almost touches the ground, so that the slow-path list is drawn too.
    World world = make_world({300, 280, {10, 10}}, [hilly = rough_hills(400)](int x, int z) {
        return hilly(x, z) + (x > 60 ? 700 : 0);
    });
    Camera camera = camera_at(above(world, {300, 1200}, 30), above(world, {590, 1500}, 0), 80);
};

TEST_P(EveryWay, ShowsEveryViewOverTheSameDepth) {
    vulkan::Offscreen offscreen = make_offscreen(world, settings());
    const Picture grey = must(offscreen.render(camera, plain));
    std::vector<std::vector<std::uint8_t>> colors{grey.color};
    for (const Show show :
         {Show::shaded, Show::normals, Show::wireframe, Show::factors, Show::levels, Show::error}) {
        const Picture picture = must(offscreen.render(camera, {.show = show}));
        EXPECT_TRUE(picture.distance_m == grey.distance_m) << name_of(show);
        EXPECT_EQ(std::ranges::count(colors, picture.color), 0) << name_of(show);
        colors.push_back(picture.color);
        if (show != Show::factors && show != Show::levels) continue;
        int unpainted = 0;
        for (int pixel = 0; pixel < small_px.x * small_px.y; ++pixel) {
            const glm::ivec3 color = color_at(picture, {pixel % small_px.x, pixel / small_px.x});
            unpainted += picture.distance_m[pixel] > 0 && color == glm::ivec3(color.r) ? 1 : 0;
        }
        EXPECT_LT(unpainted, 30) << name_of(show);
    }
}

TEST_P(EveryWay, KeepsAFrozenSelectionForAnotherCamera) {
    vulkan::Offscreen offscreen = make_offscreen(world, settings());
    const Picture live = must(offscreen.render(camera, plain));
    offscreen.set_selection_camera(camera);
    EXPECT_TRUE(must(offscreen.render(camera, plain)).distance_m == live.distance_m);

    const Camera overhead = camera_at({1500, 4000, 1400}, {1500, 0, 1400});
    const Picture frozen = must(offscreen.render(overhead, plain));
    EXPECT_EQ(frozen.statistics.triangles, live.statistics.triangles);
    EXPECT_FALSE(frozen.statistics.bound_met);
    offscreen.set_selection_camera(std::nullopt);
    const auto empty_pixels = [](const Picture& picture) {
        return std::ranges::count(picture.distance_m, 0.0f);
    };
    EXPECT_LT(empty_pixels(frozen), small_px.x * small_px.y);
    EXPECT_GT(empty_pixels(frozen), empty_pixels(must(offscreen.render(overhead, plain))));
}

INSTANTIATE_TEST_SUITE_P(
    Ways, EveryWay,
    testing::Values(Way{Path::compute}, Way{Path::compute, Lod::error, Shading::deferred, Tuning::gpu},
                    Way{Path::grid}, Way{Path::tessellation}, Way{Path::grid, Lod::error, Shading::forward},
                    Way{Path::tessellation, Lod::error, Shading::forward},
                    Way{Path::tessellation, Lod::distance},
                    Way{Path::tessellation, Lod::edge, Shading::forward}, Way{Path::grid, Lod::chunks},
                    Way{Path::grid, Lod::chunks, Shading::forward}));

class LevelGround : public testing::Test {
protected:
    /// Eight patches across, of 32 cells and 320 m each. A pixel is 10 m.
    Picture draw(
        const FactorSettings& factors, Show show,
        const HeightFunction& height_m = [](int, int) { return 0.0; }) const {
        vulkan::RendererSettings settings{.detail = {.lod = Lod::fixed, .factors = factors}};
        settings.detail.factors.patches_across = 8;
        return must(make_offscreen(make_world({257, 257, {10, 10}}, height_m), settings)
                        .render(camera, at_noon(show)));
    }

    Camera camera = camera_at({1280, 1280, 1280}, {1280, 0, 1280}, 90, {256, 256});
};

TEST_F(LevelGround, HasTheLegendsColorsForFactorsAndLevels) {
    // White in the north-east quarter, and mid grey elsewhere.
    const FactorSettings factors{
        .fixed = 4,
        .importance = std::make_shared<ImportanceMap>(ImportanceMap{{2, 2}, {128, 255, 128, 128}})};
    const Picture by_factor = draw(factors, Show::factors);
    EXPECT_EQ(label_at(by_factor, {208, 48}, Show::factors), "16");
    EXPECT_EQ(label_at(by_factor, {48, 48}, Show::factors), "4");
    EXPECT_EQ(label_at(by_factor, {208, 208}, Show::factors), "4");
    const Picture by_level = draw(factors, Show::levels);
    EXPECT_EQ(label_at(by_level, {208, 48}, Show::levels), "1: 2");
    EXPECT_EQ(label_at(by_level, {48, 208}, Show::levels), "3: 8");
}

TEST_F(LevelGround, HasAWireForEachEdge) {
    const Picture picture = draw({.fixed = 1}, Show::wireframe);
    int wires = 0;
    for (int x = 4; x < 250; ++x) {
        const auto is_dark = [&](int at) { return color_at(picture, {at, 40}).r < 100; };
        wires += is_dark(x) && !is_dark(x - 1) ? 1 : 0;
    }
    EXPECT_EQ(wires, 7 + 8) << "the sides between eight patches, and their diagonals";
}

TEST_F(LevelGround, ShowsTheErrorOfATableThatTheMeshMisses) {
    // No vertex stands on it. Its top is 0.5 px above the mesh in the middle of the picture.
    const auto table = [](double top_m) {
        return [=](int x, int z) { return x > 129 && x < 150 && z > 129 && z < 150 ? top_m : 0.0; };
    };
    const Picture low = draw({.fixed = 1}, Show::error, table(5));
    EXPECT_EQ(label_at(low, {136, 136}, Show::error), "0.5");
    EXPECT_EQ(label_at(low, {100, 136}, Show::error), "0");
    EXPECT_EQ(label_at(draw({.fixed = 1}, Show::error, table(40)), {136, 136}, Show::error), "4");
}

TEST(ShadingCost, ChangesThePictureOnlyInDetail) {
    const World world = hills();
    const Camera camera = camera_at(above(world, {900, 900}, 5), above(world, {1000, 950}, 0));
    vulkan::Offscreen offscreen = make_offscreen(world);
    Picture richer = must(offscreen.render(camera));
    for (const ShadingCost cost : {ShadingCost::medium, ShadingCost::low}) {
        must(offscreen.change({.detail = {.shading_cost = cost}}));
        Picture cheaper = must(offscreen.render(camera));
        double difference = 0;
        for (std::size_t i = 0; i < cheaper.color.size(); ++i)
            difference += std::abs(cheaper.color[i] - richer.color[i]);
        EXPECT_GT(difference, 0);
        EXPECT_LT(difference / static_cast<double>(cheaper.color.size()), 12);
        richer = std::move(cheaper);
    }
}

}  // namespace
}  // namespace talus::test
