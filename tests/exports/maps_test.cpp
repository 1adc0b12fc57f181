#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "exports/read_back.hpp"

namespace talus::test {
namespace {

/// At a spacing of 2 by 4 m it rises 0.75 to the east and 1 to the south, around one hole.
double holed_plane_m(int x, int z) {
    return x == 4 && z == 4 ? NAN : 1.5 * x + 4.0 * z;
}

TEST_F(Export, GivesAPlaneOneSlopeRightUpToEdgesAndHoles) {
    const World world = world_with_holes({9, 9, {2, 4}}, holed_plane_m);
    const double degrees = glm::degrees(std::atan(1.25));
    for (const int side : {9, 5, 33}) {
        const Exported exported = write(world, "a.tif", {.size = glm::ivec2(side), .map = MapKind::slope});
        EXPECT_NEAR(exported.min, degrees, 1e-9);
        EXPECT_NEAR(exported.max, degrees, 1e-9);
        const ReadPicture tiff = read_picture(folder / "a.tif");
        EXPECT_NEAR(tiff.at(0, side - 1), degrees, 1e-5);
        EXPECT_TRUE(std::isnan(tiff.at(side / 2, side / 2)));
    }
    write(world, "a.png", {.map = MapKind::slope});
    const ReadPicture png = read_picture(folder / "a.png");
    EXPECT_EQ(png.at(0, 0), std::round(degrees / 90 * 65'535));
    EXPECT_EQ(png.at(4, 4), present(png.no_data));
}

TEST_F(Export, PointsANormalsGreenNorthExceptForUnreal) {
    const World world = world_with_holes({9, 9, {2, 4}}, holed_plane_m);
    const glm::dvec3 west_north_up = glm::normalize(glm::dvec3(-0.75, 1, 1));
    for (const char* name : {"a.png", "a.exr", "a.tif"}) write(world, name, {.map = MapKind::normal});
    const ReadPicture png = read_picture(folder / "a.png");
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_EQ(png.at(3, 4, channel), std::round(127.5 + 127.5 * west_north_up[channel]));
        EXPECT_EQ(png.at(4, 4, channel), 0);
        for (const char* name : {"a.exr", "a.tif"})
            EXPECT_NEAR(read_picture(folder / name).at(8, 0, channel), west_north_up[channel], 1e-6);
    }
    write(world, "b.png", {.map = MapKind::normal, .editor = Editor::unreal});
    EXPECT_EQ(read_picture(folder / "b.png").at(0, 0, 1), 255 - png.at(0, 0, 1));
}

TEST_F(Export, WeighsNeighboursAsSobelDoesAlsoBeyondARegion) {
    const World world = make_world({9, 300}, [](int x, int z) { return x == 4 && z == 256 ? 8 : 0; });
    // The spike is just outside it.
    write(world, "a.exr", {.region = Region{{0, 250}, {3, 260}}, .map = MapKind::slope});
    const ReadPicture slopes = read_picture(folder / "a.exr");
    EXPECT_NEAR(slopes.at(3, 6), glm::degrees(std::atan(2.0)), 1e-5);
    EXPECT_NEAR(slopes.at(3, 5), glm::degrees(std::atan(std::sqrt(2.0))), 1e-5);
    EXPECT_EQ(slopes.at(2, 6), 0);
}

TEST_F(Export, GivesOpenGroundAllOfTheSkyAndATrenchLess) {
    const World world = make_world({65, 65}, [](int x, int /*z*/) { return x >= 44 && x <= 52 ? -30 : 0; });
    write(world, "a.png", {.region = Region{{8, 20}, {60, 40}}, .map = MapKind::ao});
    const ReadPicture png = read_picture(folder / "a.png");
    EXPECT_GT(png.at(0, 10), 0.97 * 65'535);
    EXPECT_LT(png.at(40, 10), 0.4 * 65'535);
}

TEST_F(Export, GivesTheOcclusionOfQueriesWithoutFillingTheWorldsCache) {
    const World world = make_world({270, 600}, rough_hills(60));
    write(world, "a.tif",
          {.region = Region{{250, 3}, {269, 599}}, .size = glm::ivec2(7, 900), .map = MapKind::ao});
    EXPECT_EQ(world.load_statistics().cached_bytes, 0);
    const ReadPicture tiff = read_picture(folder / "a.tif");
    for (int z = 0; z < 900; ++z)
        for (int x = 0; x < 7; ++x)
            ASSERT_NEAR(tiff.at(x, z),
                        must(world.ambient_occlusion_at({250 + x * 19 / 6.0, 3 + z * 596 / 899.0})), 1e-5);
}

TEST_F(Export, GivesUnitySplatMapsInPowersOfTwo) {
    const World world = must(make_world({65, 65}, rough_hills(9))
                                 .with(must(make_appearance({.layers = std::vector<LayerSettings>(1)}))));
    const auto side_for = [&](std::optional<glm::ivec2> size) {
        write(world, "a.png", {.size = size, .map = MapKind::splat, .editor = Editor::unity});
        return read_picture(folder / "a.png").size.x;
    };
    EXPECT_EQ(side_for({}), 64);
    for (const int side : {16, 128, 33}) EXPECT_EQ(side_for(glm::ivec2(side)), side);
    EXPECT_THAT(error_of(validate({.size = glm::ivec2(100), .map = MapKind::splat, .editor = Editor::unity},
                                  "a.png")),
                testing::HasSubstr("16, 32, 64"));
}

TEST_F(Export, WritesASplatMapForEachFourLayersOverHolesToo) {
    AppearanceSettings settings{.layers = std::vector<LayerSettings>(6),
                                .control_maps = {{{2, 2}, 2, {0, 0, 255, 0, 0, 255, 51, 102}}}};
    for (LayerSettings& layer : std::span(settings.layers).subspan(1)) layer.style.rule.min_altitude_m = 5000;
    settings.layers[3] = {.control = {{0, 0}}};
    settings.layers[5] = {.control = {{0, 1}}};
    const World bare = world_with_holes({9, 9, {2, 4}}, holed_plane_m);
    const World world = must(bare.with(must(make_appearance(settings))));
    for (const std::string extension : {".png", ".tif"}) {
        write(world, "a" + extension, {.map = MapKind::splat});
        const ReadPicture first = read_picture(folder / ("a" + extension));
        const ReadPicture second = read_picture(folder / ("a_2" + extension));
        const double all = extension == ".png" ? 255 : 1;
        EXPECT_NEAR(first.at(0, 0, 0), all, all / 255);
        EXPECT_NEAR(first.at(8, 0, 3), all, all / 255);
        EXPECT_NEAR(second.at(0, 8, 1), all, all / 255);
        EXPECT_NEAR(first.at(8, 8, 0), 0.4 * all, all / 255);
        EXPECT_NEAR(first.at(4, 4, 3), 0.3 * all, all / 255);
    }
    EXPECT_THAT(error_of(export_world(bare, folder / "b.png", {.map = MapKind::splat})),
                testing::HasSubstr("no layers"));
    EXPECT_FALSE(exists(folder / "b.png"));
}

}  // namespace
}  // namespace talus::test
