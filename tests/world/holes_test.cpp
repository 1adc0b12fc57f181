// Voids that become holes, and the georeference: what a file keeps beside its heights.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/bake.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

/// A lake across tile borders, a strip along the south edge, and lone samples.
bool is_test_void(int x, int z) {
    return std::hypot(x - 250, z - 270) < 90 || z > 590 || (x * 7 + z * 13) % 1009 == 0;
}

bool is_test_hole(int x, int z) {
    return is_test_void(x, z) || is_test_void(x + 1, z) || is_test_void(x, z + 1) ||
           is_test_void(x + 1, z + 1);
}

constexpr GridShape holed_shape{531, 602, {2, 3}};

void expect_test_holes(const World& world) {
    ASSERT_EQ(world.info().voids, Voids::hole);
    const glm::ivec2 first(3, 200);
    Grid<std::int32_t> codes(glm::ivec2(holed_shape.width, holed_shape.height) - first);
    must(world.read_samples(first, codes.size(), codes.values()));
    for (int z = first.y; z < holed_shape.height - 1; ++z) {
        for (int x = first.x; x < holed_shape.width - 1; ++x) {
            ASSERT_EQ(codes(x - first.x, z - first.y) == HeightGrid::void_code, is_test_void(x, z));
            const glm::dvec2 centre_m = (glm::dvec2(x, z) + 0.5) * world.info().shape.spacing_m;
            ASSERT_EQ(!world.height_at(centre_m), is_test_hole(x, z)) << x << "," << z;
        }
    }
}

TEST(Holes, AreTheCellsAroundVoidsAndSurviveSavingAndBakingAgain) {
    const World world = make_holed_world(holed_shape, rough_hills(100), is_test_void);
    expect_test_holes(world);
    const ScratchFolder folder;
    must(world.save(folder / "saved.talus"));
    expect_test_holes(must(World::open(folder / "saved.talus")));
    const World again = must(build_world(*world_source(world, {5, 5})));
    expect_test_holes(again);
    EXPECT_EQ(again.info().void_count, world.info().void_count);

    const Footing footing = must(world.footing_at({500, 810})).value_or(Footing());
    EXPECT_TRUE(footing.is_hole);
    EXPECT_THAT(footing.height_m, testing::AllOf(testing::Gt(0), testing::Lt(100)));
}

TEST(Holes, OfACoarseLevelNeverTakeSolidGround) {
    const World world = make_holed_world(holed_shape, rough_hills(100), is_test_void);
    const TileLayout& layout = world.data().layout();
    for (int index = 0; index < layout.tile_count(); ++index) {
        const TileKey key = layout.key(index);
        const auto tile = world.data().slope_tile(key);
        const glm::ivec2 cells = file_format::stored_cells(layout, key);
        for (int cell = 0; cell < cells.x * cells.y; ++cell) {
            const glm::ivec2 at(cell % cells.x, cell / cells.x);
            const glm::ivec2 first = (key.position * shader::tile_cells + at) << key.level;
            const glm::ivec2 end = glm::min(first + (1 << key.level), layout.last_sample());
            bool is_all_hole = true;
            for (int z = first.y; is_all_hole && z < end.y; ++z)
                for (int x = first.x; x < end.x; ++x) is_all_hole = is_all_hole && is_test_hole(x, z);
            ASSERT_EQ(tile->holes(at.x, at.y), is_all_hole) << index << ": " << at.x << "," << at.y;
        }
    }
}

TEST(Holes, NeedVoids) {
    const World world = make_holed_world({20, 20}, rough_hills(5), [](int, int) { return false; });
    EXPECT_EQ(world.info().voids, Voids::fill);
}

TEST(ReadSamples, RefusesARectangleOffTheMap) {
    const World world = make_world({20, 10}, rough_hills(5));
    std::vector<std::int32_t> codes(4);
    EXPECT_THAT(error_of(world.read_samples({19, 0}, {2, 2}, codes)), testing::HasSubstr("not within"));
    EXPECT_THAT(error_of(world.read_samples({0, 0}, {2, 3}, codes)), testing::HasSubstr("do not fit"));
}

TEST(Georeference, IsKeptByTheFileUnlessItIsMeaningless) {
    HeightGrid grid = make_grid({20, 10}, rough_hills(5));
    grid.georeference = {"LOCAL_CS[\"Zürich\"]", {2'683'000.5, 1'248'000.25}, {0.5, -0.5}};
    const ScratchFolder folder;
    must(must(World::from_grid(grid)).save(folder / "placed.talus"));
    EXPECT_EQ(must(World::open(folder / "placed.talus")).info().georeference, grid.georeference);

    grid.georeference = {"", {0, 0}, {NAN, 1}};
    EXPECT_THAT(error_of(World::from_grid(grid)), testing::HasSubstr("georeference"));
}

}  // namespace
}  // namespace talus::test
