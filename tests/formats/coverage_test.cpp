// What the files of a mosaic cover, by which a bake tells gaps from other voids.
#include "formats/importing.hpp"

namespace talus::test {
namespace {

bool is_covered(const std::vector<SampleRect>& coverage, glm::ivec2 at) {
    return std::ranges::any_of(coverage, [&](const SampleRect& rect) {
        return at.x >= rect.first.x && at.y >= rect.first.y && at.x < rect.end.x && at.y < rect.end.y;
    });
}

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
            ASSERT_EQ(is_covered(coverage, at), grid.codes[index] != HeightGrid::void_code)
                << at.x << ", " << at.y;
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

TEST_F(Coverage, OfAVrtOfAnotherBandIsNotTheFirstBands) {
    const Paths paths = write_ring(30, -30);
    translate_map(build_vrt(folder / "bands.vrt", paths, "-separate"), folder / "second.vrt", "-b 2");
    const auto outer = build_vrt(folder / "outer.vrt", {folder / "bands.vrt"}, "-b 2");
    for (const auto& path : {folder / "second.vrt", outer})
        EXPECT_EQ(height_m_at(must(import_heightmap(path)).grid, 1, 6), 121) << path;
}

TEST_F(Coverage, OfAWarpedMosaicLeavesOutItsGapAndLosesNoHeight) {
    const auto ring = build_vrt(folder / "ring.vrt", write_ring(30, -30), "-vrtnodata -9999");
    for (const char* name : {"warped.vrt", "warped.tif"})
        warp_map(ring, folder / name, "-t_srs EPSG:32612 -tr 10 10");
    const auto source = must(open_heightmap({folder / "warped.vrt"}));
    const HeightGrid grid = must(read_grid(*source));
    EXPECT_EQ(grid.codes, must(load("warped.tif")).grid.codes);
    // The middle of the gap, and a sample of the piece to its west.
    EXPECT_FALSE(is_covered(source->info().coverage, {25, 24}));
    EXPECT_TRUE(is_covered(source->info().coverage, {8, 24}));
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
