// What the files of a mosaic cover, by which a bake tells gaps from other voids.
#include "formats/importing.hpp"

namespace talus::test {
namespace {

class Coverage : public Importing {
protected:
    using Paths = std::vector<std::filesystem::path>;

    /// Four files with no voids, around a gap and short of one corner.
    Paths write_ring(double east, double north) const {
        Paths paths;
        for (const auto& [first, size] : {std::pair(glm::dvec2(0, 0), glm::ivec2(20, 4)),
                                          {{0, 4}, {4, 10}},
                                          {{12, 4}, {8, 6}},
                                          {{4, 10}, {10, 8}}})
            write_map(
                paths.emplace_back(folder / (std::to_string(paths.size()) + ".tif")),
                {.size = size,
                 .transform = {{400'000 + east * first.x, east, 0, 3'800'000 + north * first.y, 0, north}}});
        return paths;
    }

    static void expect_gaps_to_be_the_voids(const Paths& paths, const ImportSettings& settings = {}) {
        const auto source = must(open_heightmap(paths, settings));
        const std::vector<SampleRect> coverage = source->info().coverage;
        const HeightGrid grid = must(read_grid(*source));
        ASSERT_THAT(grid.codes, Contains(HeightGrid::void_code));
        for (int index = 0; index < std::ssize(grid.codes); ++index) {
            const glm::ivec2 at(index % grid.shape.width, index / grid.shape.width);
            const bool is_covered = std::ranges::any_of(coverage, [&](const SampleRect& rect) {
                return at.x >= rect.first.x && at.y >= rect.first.y && at.x < rect.end.x && at.y < rect.end.y;
            });
            ASSERT_EQ(is_covered, grid.codes[index] != HeightGrid::void_code) << at.x << ", " << at.y;
        }
    }
};

TEST_F(Coverage, OfFilesFollowsTheMapAsItIsTurned) {
    for (const double east : {30, -30})
        for (const double north : {30, -30})
            for (const bool flip_rows : {false, true})
                expect_gaps_to_be_the_voids(write_ring(east, north), {.flip_rows = flip_rows});
    EXPECT_THAT(must(open_heightmap({folder / "0.tif"}))->info().coverage, testing::IsEmpty());
}

TEST_F(Coverage, OfAVrtIsThatOfItsMembersAtAnyDepth) {
    const Paths paths = write_ring(30, -30);
    const auto ring = build_vrt(folder / "ring.vrt", paths);
    expect_gaps_to_be_the_voids({ring});
    expect_gaps_to_be_the_voids({build_vrt(folder / "fine.vrt", paths, "-tr 15 10")});
    expect_gaps_to_be_the_voids({build_vrt(folder / "three.vrt", {paths[0], paths[1], paths[2]}), paths[3]});
    const auto part = build_vrt(folder / "part.vrt", {ring}, "-te 400060 3799520 400690 3799940");
    expect_gaps_to_be_the_voids({part});
}

TEST_F(Coverage, OfATiledBuildLeavesOutAMissingTile) {
    Paths paths;
    for (const char* name : {"a_x0_y0.png", "a_x1_y0.png", "a_x0_y1.png"})
        write_map(paths.emplace_back(folder / name), grey_picture(GDT_UInt16, knolls));
    for (const TileY tile_y : {TileY::south, TileY::north})
        expect_gaps_to_be_the_voids(paths, plain_metres({.tile_y = tile_y, .tile_overlap_samples = 1}));
}

}  // namespace
}  // namespace talus::test
