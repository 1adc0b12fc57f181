#include <ogr_srs_api.h>

#include "exports/read_back.hpp"
#include "talus/scene.hpp"

namespace talus::test {
namespace {

class RoundTrip : public Export {
protected:
    /// Through the importer, with the flags that the export gives.
    World exported_and_imported(const World& world, const std::string& name,
                                const ExportSettings& settings = {}) const {
        std::string text = present(write(world, name, settings).picture).import_flags;
        std::ranges::replace(text, '=', ' ');
        std::vector<Setting> flags;
        std::istringstream words(text);
        for (std::string word; words >> word;) {
            if (word.starts_with("--")) {
                flags.push_back({word.substr(2), "on"});
            } else {
                flags.back().text = word;
            }
        }
        const Scene scene = must(merge_scene(folder / name, flags, {}));
        return must(World::from_grid(must(import_heightmap(scene.terrain, scene.import)).grid,
                                     {.origin_m = scene.origin_m}));
    }
};

TEST_F(RoundTrip, KeepsAllCodesInEveryKindOfFile) {
    // Floats are imported to 1/1024 m, on which only the first step lies.
    for (const double step_m : {0.125, 1000.0 / 65'535}) {
        HeightGrid grid{{320, 205, {2, 0.7}}, -120.5, step_m};
        for (int i = 0; i < 320 * 205; ++i) grid.codes.push_back(i % 65'536);
        const World world = must(World::from_grid(grid));
        for (const std::string name : {"a.tif", "a.png", "a.raw", "a.r32", "a.exr"}) {
            SCOPED_TRACE(name);
            const HeightGrid back = must(exported_and_imported(world, name).read_grid());
            EXPECT_EQ(back.shape.extent_m(), grid.shape.extent_m());
            ASSERT_EQ(back.codes.size(), grid.codes.size());
            const bool is_rounded = step_m != 0.125 && (name == "a.r32" || name == "a.exr");
            for (std::size_t i = 0; i < grid.codes.size(); ++i)
                ASSERT_NEAR(back.offset_m + back.step_m * back.codes[i], -120.5 + step_m * grid.codes[i],
                            is_rounded ? 6e-4 : 1e-9);
        }
    }
}

TEST_F(RoundTrip, PutsARegionAndItsHolesBackInTheirPlace) {
    const World world = world_with_holes(
        {50, 40, {2, 3}}, [](int x, int z) { return x == 20 && z == 9 ? NAN : 0.5 * x * z - 30; });
    for (const char* name : {"a.tif", "a.png", "a.r32", "a.exr"}) {
        const World back = exported_and_imported(world, name, {.region = Region{{10, 12}, {80, 60}}});
        for (int z = 12; z < 60; ++z)
            for (int x = 10; x < 80; ++x)
                ASSERT_NEAR(back.height_at({x, z}).value_or(1e9), world.height_at({x, z}).value_or(1e9), 1e-9)
                    << name;
        EXPECT_EQ(back.info().void_count, 1);
    }
}

TEST_F(RoundTrip, KeepsDepthsBelowZero) {
    HeightGrid grid{.shape = {2, 2}, .step_m = 1, .codes = {-100, -90, -80, -70}};
    grid.georeference = Georeference{
        R"(COMPD_CS["Basin",)" SRS_WKT_WGS84_LAT_LONG
        R"(,VERT_CS["MSL depth",VERT_DATUM["Mean Sea Level",2005],UNIT["metre",1],AXIS["Depth",DOWN],AUTHORITY["EPSG","5715"]]])",
        {10, 45},
        {0.001, -0.001}};
    EXPECT_EQ(exported_and_imported(must(World::from_grid(grid)), "a.tif").height_at({0, 0}), -100);
}

TEST_F(RoundTrip, KeepsFilledVoidsApartFromHoles) {
    const World world =
        make_world({30, 30}, [](int x, int z) { return x == 9 && (z == 0 || z == 12) ? NAN : 1.0 * x * z; });
    for (const char* name : {"a.tif", "a.png", "a.r32", "a.exr"}) {
        const WorldInfo whole = exported_and_imported(world, name).info();
        EXPECT_EQ(whole.hole_count, 1) << name;
        EXPECT_EQ(whole.filled_count, 1) << name;
        // Here the filled void is on the edge.
        EXPECT_EQ(
            exported_and_imported(world, name, {.region = Region{{0, 12}, {29, 29}}}).info().filled_count, 1);
    }
}

TEST_F(RoundTrip, TurnsUnitysRowsBack) {
    const World back = exported_and_imported(make_world({33, 33}, [](int x, int z) { return x + 5 * z; }),
                                             "a.raw", {.editor = Editor::unity});
    EXPECT_NEAR(present(back.height_at({30, 2})), 40, 0.002);
}

}  // namespace
}  // namespace talus::test
