#include "talus/bake.hpp"

#include <cmath>
#include <thread>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "terrain/bake/pyramid.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

/// A host's source, which notes how it is used.
class FunctionSource final : public HeightSource {
public:
    FunctionSource(const GridShape& shape, HeightFunction height_m)
        : shape_(shape), height_m_(std::move(height_m)) {}

    SourceInfo info() const override { return {shape_}; }

    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        EXPECT_EQ(std::this_thread::get_id(), thread_);
        if (first_row >= failing_row) return tl::unexpected(Error{"the tape is torn"});
        for (int i = 0; i < std::ssize(codes); ++i)
            codes[i] = fine_code(height_m_(i % shape_.width, first_row + i / shape_.width));
        samples_read += codes.size();
        return {};
    }

    std::size_t samples_read = 0;
    int failing_row = max_side_samples;

private:
    GridShape shape_;
    HeightFunction height_m_;
    std::thread::id thread_ = std::this_thread::get_id();
};

/// Rough at every scale, and quick to work out.
double jagged_m(int x, int z) {
    return (x * x + 3 * z * x % 1009 + (z ^ x)) % 4093 / 16.0 + z % 300;
}

/// What the builder makes when it is given `band_rows` at a time.
struct Built {
    std::vector<std::vector<std::byte>> chunks;  // Sorted, since their order depends on the bands.
    std::vector<std::byte> summaries;
    std::vector<int> rows_given_by_tile;  // When each of the first tiles was finished.

    Built(const HeightGrid& grid, int band_rows) {
        const TileLayout layout({grid.shape.width, grid.shape.height});
        const Jobs at_once([](const auto& job) { job(); });
        WorldWriter writer(at_once, layout, [&](std::uint64_t, std::span<const std::byte> bytes) {
            chunks.emplace_back(bytes.begin(), bytes.end());
        });
        PyramidBuilder builder(Jobs(), layout, band_rows, 1024, writer);
        for (int rows_given = 0; rows_given < grid.shape.height;) {
            const int first = std::exchange(rows_given, std::min(rows_given + band_rows, grid.shape.height));
            builder.add_rows(std::span(grid.codes)
                                 .subspan(first * grid.shape.width, (rows_given - first) * grid.shape.width));
            const std::size_t next = rows_given_by_tile.size();
            if (next < builder.summaries().size() && builder.summaries()[next].low != max_code)
                rows_given_by_tile.push_back(rows_given);
        }
        std::ranges::sort(chunks);
        const auto bytes = std::as_bytes(std::span(builder.summaries()));
        summaries.assign(bytes.begin(), bytes.end());
    }
};

// With the whole map in one band nothing waits or is dropped, and the tests of patch tables check that case.
TEST(Bands, OfAnyHeightMakeTheTilesOfTheWholeMap) {
    for (const GridShape& shape : {GridShape{2, 2},
                                   {19, 256},
                                   {19, 257},
                                   {19, 258},
                                   {19, 261},
                                   {19, 262},
                                   {19, 265},
                                   {19, 266},
                                   {258, 514},
                                   {523, 1030},
                                   {70, 4097},
                                   {9, 17'003}}) {
        const HeightGrid grid = make_grid(shape, jagged_m);
        const Built whole(grid, shape.height);
        for (const int band_rows : {1, 37, 64, 256}) {
            const Built banded(grid, band_rows);
            EXPECT_TRUE(banded.chunks == whole.chunks && banded.summaries == whole.summaries)
                << shape.width << "x" << shape.height << " in bands of " << band_rows;
        }
    }
}

TEST(Bands, BecomeTilesAsSoonAsTheirBorderHasCome) {
    const Built built(make_grid({9, 2000}, jagged_m), 64);
    EXPECT_THAT(std::span(built.rows_given_by_tile).first(2), testing::ElementsAre(320, 576));
}

class Bake : public testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path path = folder / "world.talus";
    /// Three bands.
    GridShape wide{4100, 524};
};

TEST_F(Bake, WritesTheSameBytesWhoeverRunsItsJobs) {
    const auto bytes_with = [&](const JobSystem& run_job) {
        FunctionSource source({300, 700}, jagged_m);
        must(bake(source, path, {.run_job = run_job}));
        return read_file(path);
    };
    const std::string on_own_threads = bytes_with({});
    int ignored_jobs = 0;
    EXPECT_TRUE(bytes_with([&](const auto& /*job*/) { ++ignored_jobs; }) == on_own_threads);
    EXPECT_GT(ignored_jobs, 0);
    EXPECT_TRUE(bytes_with([](const auto& job) { job(); }) == on_own_threads);
    EXPECT_TRUE(bytes_with([](auto job) { std::thread(std::move(job)).detach(); }) == on_own_threads);
}

TEST_F(Bake, ReadsASourceOnceAndKeepsEverySample) {
    FunctionSource source(wide, jagged_m);
    EXPECT_EQ(must(bake(source, path)).void_count, 0U);
    EXPECT_EQ(source.samples_read, wide.sample_count());
    EXPECT_TRUE(must(must(World::open(path)).read_grid()).codes == make_grid(wide, jagged_m).codes);
}

TEST_F(Bake, KeepsTheTilesOfARowAndTheTopLevelsSideBySide) {
    FunctionSource source({2100, 600}, jagged_m);
    must(bake(source, path));
    const World world = must(World::open(path));
    const TileLayout& layout = world.data().layout();
    for (int index = 1; index < layout.tile_count(); ++index) {
        const TileKey before = layout.key(index - 1);
        const TileKey key = layout.key(index);
        if (key.position.x == 0 && layout.tiles(before.level) != glm::ivec2(1)) continue;
        EXPECT_EQ(world.data().source().range_of(before, before.level > 0 ? 1 : 0).end,
                  world.data().source().range_of(key, 0).begin)
            << index;
    }
}

TEST_F(Bake, StoresAnOriginThatSavingKeeps) {
    FunctionSource source({5, 4}, jagged_m);
    const glm::dvec3 origin_m(1e7, -20, -3.25);
    must(must(build_world(source, {}, {.origin_m = origin_m})).save(path));
    EXPECT_EQ(must(World::open(path)).data().source().index().origin_m, origin_m);
    for (const double bad_m : std::initializer_list<double>{2 * max_origin_m, NAN})
        EXPECT_THAT(error_of(bake(source, path, {.origin_m = {0, bad_m, 0}})), HasSubstr("origin"));
}

TEST_F(Bake, GivesAWorldAnotherSpacing) {
    for (const GridShape& shape : {GridShape{513, 257}, {258, 515}}) {
        const World first =
            make_world(shape, [](int x, int z) { return x == 9 && z < 7 ? NAN : jagged_m(x, z); });
        const World second = must(build_world(*world_source(first, {3, 5})));
        EXPECT_EQ(second.info().shape.spacing_m, glm::dvec2(3, 5));
        EXPECT_EQ(second.info().void_count, 7U);
        EXPECT_TRUE(must(second.read_grid()).codes == must(first.read_grid()).codes);
    }
}

TEST_F(Bake, ReportsProgressAndLeavesNothingWhereverItIsStopped) {
    FunctionSource source(wide, [](int x, int z) { return x == 5 && z == 262 ? NAN : 1.0; });
    std::vector<std::pair<bool, double>> reports;
    const auto note = [&](const Progress& progress) {
        reports.emplace_back(progress.stage == Progress::Stage::surveying, progress.share * wide.height);
        return true;
    };
    EXPECT_EQ(must(bake(source, path, {.progress = note})).void_count, 1U);
    const auto at = [](bool surveying, int row) { return testing::Pair(surveying, testing::DoubleEq(row)); };
    EXPECT_THAT(reports, testing::ElementsAre(at(false, 0), at(false, 256), at(true, 0), at(true, 256),
                                              at(true, 512), at(false, 512), at(false, 524)));

    write_file(path, "older");
    for (std::size_t stop_at = 1; stop_at <= reports.size(); ++stop_at) {
        std::size_t left = stop_at;
        EXPECT_THAT(error_of(bake(source, path, {.progress = [&](const Progress&) { return --left > 0; }})),
                    HasSubstr("stopped"));
        EXPECT_EQ(folder.names(), std::vector<std::string>{"world.talus"});
        EXPECT_EQ(read_file(path), "older");
    }
}

TEST_F(Bake, LeavesNothingWhenTheSourceOrTheDiskFailsPartWay) {
    FunctionSource torn(wide, jagged_m);
    torn.failing_row = 512;
    EXPECT_EQ(error_of(bake(torn, path)), "the tape is torn");
    FunctionSource towering(wide, [](int, int z) { return z == 523 ? 2 * max_height_m : 0; });
    EXPECT_THAT(error_of(bake(towering, path)), HasSubstr("heights beyond"));
    FunctionSource sound({4200, 400}, jagged_m);
    const FileSizeLimit limit(50'000);
    EXPECT_THAT(error_of(bake(sound, path)), HasSubstr("free some space"));
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_F(Bake, RefusesSizesBeyondTheLimitsWithoutReading) {
    FunctionSource too_wide({max_side_samples + 1, 2}, jagged_m);
    EXPECT_THAT(error_of(bake(too_wide, path)), HasSubstr("262145 a side"));
    FunctionSource large({40'000, 40'000}, jagged_m);
    EXPECT_THAT(error_of(build_world(large)), HasSubstr("talus bake"));
    EXPECT_THAT(error_of(read_grid(large)), HasSubstr("talus bake"));
    EXPECT_EQ(too_wide.samples_read + large.samples_read, 0U);
    // To a file, the same map gets as far as its first row.
    large.failing_row = 0;
    EXPECT_EQ(error_of(bake(large, path)), "the tape is torn");
}

}  // namespace
}  // namespace talus::test
