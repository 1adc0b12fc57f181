// Maps of several bands and strips, which are read piece by piece and by several threads.
#include <cmath>

#include <gmock/gmock.h>

#include "formats/source_map.hpp"
#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/import.hpp"

namespace talus::test {
namespace {

constexpr glm::ivec2 large_size{8200, 300};

double pattern(int x, int z) {
    return (x * 7 + z * z) % 5003;
}

/// NaN stands for a void.
int count_differences(const HeightGrid& grid, const HeightFunction& expected_m) {
    int count = 0;
    for (int i = 0; i < std::ssize(grid.codes); ++i) {
        const double wanted_m = expected_m(i % grid.shape.width, i / grid.shape.width);
        const bool is_right = grid.codes[i] == HeightGrid::void_code
                                  ? std::isnan(wanted_m)
                                  : grid.offset_m + grid.step_m * grid.codes[i] == wanted_m;
        count += is_right ? 0 : 1;
    }
    return count;
}

TEST(LargeImport, ReadsEveryLayoutInEveryOrientation) {
    struct Case {
        const char* name;
        std::vector<const char*> options;
        double east;
        double north;
    };
    const ScratchFolder folder;
    for (const Case& file :
         {Case{"strips.tif", {"COMPRESS=PACKBITS", "BLOCKYSIZE=7"}, 1, 1},
          {"thick.tif", {"BLOCKYSIZE=170"}, -1, -1},
          {"tiles.tif", {"TILED=YES", "BLOCKYSIZE=80", "COMPRESS=DEFLATE", "ZLEVEL=1"}, -1, 1},
          {"backwards.png", {"ZLEVEL=1"}, 1, 1}}) {
        write_map(folder / file.name, {.size = large_size,
                                       .type = GDT_UInt16,
                                       .value = pattern,
                                       .transform = {{400'000, file.east, 0, 3'800'000, 0, file.north}},
                                       .options = file.options});
        const HeightGrid grid = must(import_heightmap(folder / file.name)).grid;
        ASSERT_EQ(grid.shape.height, large_size.y);
        const auto turned = [&](int x, int z) {
            return pattern(file.east > 0 ? x : large_size.x - 1 - x,
                           file.north < 0 ? z : large_size.y - 1 - z);
        };
        EXPECT_EQ(count_differences(grid, turned), 0) << file.name;
    }
}

TEST(LargeImport, LeavesNoMoreThanAStripInTheCacheOfGdal) {
    const ScratchFolder folder;
    write_map(folder / "map.tif", {.size = {2048, 2048}, .value = pattern, .options = {"TILED=YES"}});
    const GIntBig before_bytes = GDALGetCacheUsed64();
    const auto source = must(open_heightmap({folder / "map.tif"}));
    must(read_grid(*source));
    EXPECT_LT(GDALGetCacheUsed64() - before_bytes, 2048 * 2048 * 2 / 3);
    std::vector<std::int32_t> codes(std::size_t{2} * 2048);
    EXPECT_THAT(error_of(source->read_rows(2047, codes)), testing::HasSubstr("whole rows within the map"));
}

TEST(LargeImport, JudgesAnUndeclaredMarkerByTheWholeMap) {
    const ScratchFolder folder;
    const auto load = [&](const HeightFunction& value) {
        write_map(folder / "map.tif", {.size = large_size, .value = value});
        return must(import_heightmap(folder / "map.tif"));
    };
    const auto marked_with = [](double marker) {
        return [=](int x, int z) { return x == 3 && z % 100 == 70 ? marker : pattern(x, z); };
    };
    const Imported marked = load(marked_with(-9999));
    EXPECT_EQ(count_differences(marked.grid, marked_with(NAN)), 0);
    EXPECT_THAT(marked.notes, testing::ElementsAre(testing::HasSubstr("has 3 samples")));

    // Only the last row shows that the map goes as deep as that.
    const auto trench = [&](int x, int z) {
        return z == large_size.y - 1 ? -9500 : marked_with(-9999)(x, z);
    };
    EXPECT_EQ(count_differences(load(trench).grid, trench), 0);
}

TEST(LargeImport, AssumesASpacingFromEveryRowOfAPicture) {
    const ScratchFolder folder;
    // All of the rise is where two bands meet: 8,200 steps of 3,600 m among 4.9 million pairs, or 6 m a pair.
    SourceMap picture = grey_picture(GDT_UInt16, [](int, int z) { return z < 128 ? 0 : 3600; });
    picture.size = large_size;
    write_map(folder / "step.png", picture);
    EXPECT_EQ(must(open_heightmap({folder / "step.png"}))->info().shape.spacing_m, glm::dvec2(20));
    EXPECT_THAT(error_of(open_heightmap({folder / "step.png"}, {}, [](const Progress&) { return false; })),
                testing::HasSubstr("stopped"));
}

}  // namespace
}  // namespace talus::test
