#include "exports/read_back.hpp"

namespace talus::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// As a 16-bit file gives it, with its lowest code at -120.5 m and its highest at 879.5 m.
HeightGrid sixteen_bit_grid(glm::ivec2 size, int lowest, int code_count) {
    HeightGrid grid{{size.x, size.y, {2, 3}}, -120.5, 1000.0 / 65'535};
    for (int i = 0; i < size.x * size.y; ++i) grid.codes.push_back(lowest + i % code_count);
    return grid;
}

std::vector<double> codes_of(const HeightGrid& grid) {
    return {grid.codes.begin(), grid.codes.end()};
}

std::string field_of(const Exported& exported, const std::string& name) {
    const ExportedPicture picture = present(exported.picture);
    for (const Setting& field : picture.editor_fields)
        if (field.name == name) return field.text;
    return "";
}

glm::dvec3 xyz_of(const Exported& exported, const std::string& name) {
    std::istringstream text(field_of(exported, name));
    glm::dvec3 xyz(0);
    char axis = 0;
    text >> axis >> xyz.x >> axis >> xyz.y >> axis >> xyz.z;
    return xyz;
}

TEST_F(Export, KeepsEverySixteenBitCode) {
    for (const HeightGrid& grid :
         {sixteen_bit_grid({2, 2}, 7, 4), sixteen_bit_grid({1000, 600}, 0, 65'536),
          sixteen_bit_grid({1024, 1024}, 0, 65'536), sixteen_bit_grid({300, 257}, 20'000, 999)}) {
        const World world = must(World::from_grid(grid));
        const glm::ivec2 size(grid.shape.width, grid.shape.height);
        for (const char* name : {"a.PNG", "a.r16", "a.Tif"}) {
            SCOPED_TRACE(std::string(name) + " " + std::to_string(size.x));
            const ExportedPicture exported = present(write(world, name).picture);
            EXPECT_TRUE(read_picture(folder / name, size).channels.at(0) == codes_of(grid));
            EXPECT_NEAR(present(exported.range).low_m, -120.5, 1e-9);
            EXPECT_NEAR(present(exported.range).high_m, 879.5, 1e-9);
            EXPECT_EQ(exported.rounding_m, 0);
        }
        const ReadPicture tiff = read_picture(folder / "a.Tif");
        EXPECT_DOUBLE_EQ(tiff.scale, grid.step_m);
        EXPECT_EQ(tiff.offset, grid.offset_m);
    }
}

TEST_F(Export, WritesFloatsInMetresOrFromZeroToOne) {
    const auto height_m = [](int x, int z) { return (x + 256 * z) / 8.0 - 300; };
    const World world = make_world({256, 259}, height_m);
    for (const char* name : {"a.tif", "a.exr", "a.r32"}) {
        EXPECT_FALSE(present(write(world, name).picture).range);
        const ReadPicture picture = read_picture(folder / name, {256, 259});
        for (int z = 0; z < 259; ++z)
            for (int x = 0; x < 256; ++x) ASSERT_EQ(picture.at(x, z), height_m(x, z)) << name;
    }
    write(world, "b.exr", {.range = HeightRange{-400, 9600}});
    EXPECT_NEAR(read_picture(folder / "b.exr").at(0, 0), 0.01, 1e-8);
}

TEST_F(Export, StretchesFineHeightsOverSixteenBitsAndSaysHowFarTheyMove) {
    const World world = make_world({70, 50}, rough_hills(900));
    const ExportedPicture exported = present(write(world, "a.png").picture);
    const auto [low_m, high_m] = present(exported.range);
    EXPECT_NEAR(low_m, world.info().min_m, 1e-9);
    EXPECT_NEAR(high_m, world.info().max_m, 1e-9);
    const ReadPicture picture = read_picture(folder / "a.png");
    double worst_m = 0;
    for (int z = 0; z < 50; ++z)
        for (int x = 0; x < 70; ++x)
            worst_m = std::max(worst_m, std::abs(std::lerp(low_m, high_m, picture.at(x, z) / 65'535) -
                                                 present(world.height_at({x, z}))));
    EXPECT_NEAR(exported.rounding_m, worst_m, 1e-9);
    EXPECT_LE(worst_m, (high_m - low_m) / 65'535 / 2);
}

TEST_F(Export, KeepsWholeMetresBelowZeroBesideFilledVoidsAndOnAFlatMap) {
    for (const HeightFunction& height_m : std::vector<HeightFunction>{
             [](int x, int z) { return x == 5 && z == 5 ? NAN : 7.0 * x * x - 90 * z; },
             [](int, int) { return 512; }}) {
        const auto [low_m, high_m] =
            present(present(write(make_world({20, 20}, height_m), "a.png").picture).range);
        const ReadPicture picture = read_picture(folder / "a.png");
        for (int x = 0; x < 20; ++x)
            EXPECT_EQ(low_m + (high_m - low_m) / 65'535 * picture.at(x, 19), height_m(x, 19));
        EXPECT_LE(high_m - low_m, 65'535);
    }
}

TEST_F(Export, PutsAResampledRegionInItsPlaceOnEarth) {
    HeightGrid grid = make_grid({600, 400, {10, 10}}, rough_hills(200));
    grid.georeference = {wkt_of("EPSG:32611"), {400'015, 3'800'015}, {30, -30}};
    const World world = must(World::from_grid(grid, {.origin_m = glm::dvec3(1000, 50, -2000)}));
    // Samples 100 to 400, and 200 to 300.
    const Region region{{4995, 1000}, {2003, 0}};
    for (const glm::ivec2 size : {glm::ivec2(301, 101), glm::ivec2(41, 777)}) {
        write(world, "a.tif", {.region = region, .size = size});
        const ReadPicture tiff = read_picture(folder / "a.tif");
        ASSERT_EQ(tiff.size, size);
        EXPECT_EQ(tiff.epsg_code, "32611");
        for (int z = 0; z < size.y; ++z) {
            for (int x = 0; x < size.x; x += 5) {
                const double column = (tiff.transform[0] + (x + 0.5) * tiff.transform[1] - 400'015) / 30;
                const double row = (3'800'015 - tiff.transform[3] - (z + 0.5) * tiff.transform[5]) / 30;
                ASSERT_NEAR(column, 100 + 300.0 * x / (size.x - 1), 1e-6);
                ASSERT_NEAR(row, 200 + 100.0 * z / (size.y - 1), 1e-6);
                ASSERT_NEAR(tiff.at(x, z) + 50,
                            present(world.height_at({1000 + 10 * column, 10 * row - 2000})), 1e-4);
            }
        }
    }
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.tif"));
}

TEST_F(Export, MarksHolesWithAValueOfTheirOwn) {
    const auto height_m = [](int x, int z) { return x == 3 && z == 256 ? NAN : 1.0 * x * z; };
    const World world = world_with_holes({9, 300}, height_m);
    for (const char* name : {"a.tif", "a.exr", "a.r32"}) {
        EXPECT_THAT(write(world, name).notes, Contains("1 samples in holes are NaN"));
        const ReadPicture picture = read_picture(folder / name, {9, 300});
        EXPECT_TRUE(std::isnan(picture.at(3, 256)));
        EXPECT_EQ(picture.at(2, 256), 512);
        EXPECT_EQ(picture.at(3, 255), 765);
    }
    EXPECT_TRUE(std::isnan(present(read_picture(folder / "a.tif").no_data)));
    for (const bool fit_range : {false, true}) {
        const auto [low_m, high_m] =
            present(present(write(world, "a.png", {.fit_range = fit_range}).picture).range);
        const ReadPicture png = read_picture(folder / "a.png");
        EXPECT_EQ(png.at(3, 256), present(png.no_data));
        EXPECT_EQ(std::ranges::count(png.channels[0], present(png.no_data)), 1);
        EXPECT_NEAR(std::lerp(low_m, high_m, png.at(0, 0) / 65'535), 0, 1e-9);
    }
}

TEST_F(Export, GivesUnityASquareThatStartsInTheSouth) {
    const World world = make_world({100, 60, {2, 3}}, rough_hills(80));
    const Exported exported = write(world, "a.raw", {.editor = Editor::unity});
    EXPECT_EQ(field_of(exported, "Resolution"), "129");
    const ReadPicture raw = read_picture(folder / "a.raw", {129, 129});
    const glm::dvec3 size_m = xyz_of(exported, "Terrain Size");
    for (int row = 0; row < 129; ++row) {
        for (int x = 0; x < 129; ++x) {
            const glm::dvec3 at_m = xyz_of(exported, "Position") +
                                    size_m * glm::dvec3(x / 128.0, raw.at(x, row) / 65'536, row / 128.0);
            ASSERT_NEAR(at_m.y, present(world.height_at({at_m.x, -at_m.z})), size_m.y / 65'536);
        }
    }
}

TEST_F(Export, GivesUnrealWholeComponentsAndScalesInCentimetres) {
    const World world = make_world({257, 100, {2, 3}}, rough_hills(80));
    const Exported exported = write(world, "a.png", {.editor = Editor::unreal});
    EXPECT_EQ(field_of(exported, "Number of Components"), "2 x 1");
    const ReadPicture png = read_picture(folder / "a.png");
    ASSERT_EQ(png.size, glm::ivec2(253, 127));
    const glm::dvec3 scale = xyz_of(exported, "Scale");
    const glm::dvec3 location_cm = xyz_of(exported, "Actor Location");
    for (int y = 0; y < 126; ++y) {
        for (int x = 0; x < 252; ++x) {
            const glm::dvec3 at_m =
                (location_cm + scale * glm::dvec3(x, y, (png.at(x, y) - 32'768) / 128)) / 100.0;
            ASSERT_NEAR(at_m.z, present(world.height_at({at_m.x, at_m.y})), scale.z / 12'800);
        }
    }
}

}  // namespace
}  // namespace talus::test
