#include <future>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/served_world.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

double ramp_m(int x, int z) {
    return x + 0.25 * z + x * z % 3;
}

class Loader : public testing::Test {
protected:
    /// Those of level 0, which are the first.
    std::vector<TileId> finest{{0}, {1}, {2}, {3}, {4}, {5}};
    World original = make_world({1500, 20}, ramp_m);
    std::shared_ptr<ServedWorld> served =
        std::make_shared<ServedWorld>(original, ReadHints{.concurrent_reads = 4, .max_gap_bytes = 1 << 16});
};

TEST_F(Loader, FetchesNeighboursAndTheirSlopesInOneRead) {
    const World world = must(World::open(served));
    finest.push_back({2, TileKind::slopes});
    const std::vector<TilePointer> tiles = world.data().load_now(finest);
    EXPECT_EQ(world.load_statistics().reads, 1);
    EXPECT_EQ(std::get<HeightTile>(*tiles[5]).samples.codes,
              original.data().height_tile({0, {5, 0}})->samples.codes);
    EXPECT_EQ(std::get<SlopeTile>(*tiles[6]), *original.data().slope_tile({0, {2, 0}}));
    world.data().slope_tile({0, {4, 0}});
    EXPECT_EQ(world.load_statistics().reads, 1) << "its heights were in RAM";
}

TEST_F(Loader, RunsOnlyOnTheHostsJobSystemWhichMayOutliveIt) {
    std::vector<std::function<void()>> jobs;
    {
        const World world =
            must(World::open(served, {.run_job = [&](auto job) { jobs.push_back(std::move(job)); }}));
        const int reads_to_open = served->reads();
        EXPECT_FALSE(world.estimate_height({700.5, 3}).value_or(HeightEstimate()).is_exact);
        EXPECT_EQ(served->reads(), reads_to_open);
        ASSERT_EQ(jobs.size(), 1);
        std::exchange(jobs, {})[0]();
        const HeightEstimate estimate = world.estimate_height({700.5, 3}).value_or(HeightEstimate());
        EXPECT_TRUE(estimate.is_exact);
        EXPECT_EQ(estimate.height_m, 701.25);

        EXPECT_EQ(world.data().load_now(finest).size(), 6) << "though no job ran";
        world.data().request_tiles(this, Urgency::now, std::array{TileId{6}});
    }
    const int reads_when_closed = served->reads();
    EXPECT_GT(jobs.size(), 1);
    for (const auto& job : jobs) job();
    EXPECT_EQ(served->reads(), reads_when_closed);
}

TEST_F(Loader, OutlivesAJobSystemThatRefusesAJob) {
    int refusals = 4;
    const World world = must(World::open(served, {.run_job = [&](const auto& job) {
                                             if (refusals-- > 0)
                                                 throw std::runtime_error("the queue is full");
                                             job();
                                         }}));
    for (int request = 0; request < 5; ++request) world.data().request_tiles(this, Urgency::now, finest);
    EXPECT_NE(world.data().find(finest.back()), nullptr);
}

TEST_F(Loader, SavesACopyInFewReads) {
    const ScratchFolder folder;
    const World world = must(World::open(served));
    const int reads_to_open = served->reads();
    must(world.save(folder / "copy.talus"));
    EXPECT_EQ(served->reads(), reads_to_open + 1);
    EXPECT_EQ(must(World::open(folder / "copy.talus")).height_at({900, 4}), ramp_m(900, 4));
}

TEST_F(Loader, EstimatesFromTheFinestLevelInRam) {
    const World world = must(World::open(served, {.run_job = [](const auto& /*job*/) {}}));
    world.data().height_tile({2, {1, 0}});
    EXPECT_EQ(world.estimate_height({1202, 0}).value_or(HeightEstimate()).height_m, 1202);
    // The last cell of this level is three samples wide.
    EXPECT_EQ(world.estimate_height({1499, 19}).value_or(HeightEstimate()).height_m, ramp_m(1499, 19));
    EXPECT_FALSE(world.estimate_height({1500, 0}));
}

TEST_F(Loader, LosesOnlyTheCorruptTileOfAMergedRead) {
    const World world = must(World::open(served, {.run_job = [](const auto& job) { job(); }}));
    served->corrupt(world.data().store().range_of({2}).begin + 5);
    world.data().request_tiles(this, Urgency::now, finest);
    for (const TileId tile : finest) EXPECT_EQ(world.data().find(tile) == nullptr, tile.index == 2);
    EXPECT_EQ(world.data().request_tiles(this, Urgency::now, std::array{TileId{2}}), 1);
    EXPECT_THAT(world.load_statistics().last_failure.value_or(Error()).message,
                HasSubstr("corrupt in tile 2,0 of level 0"));
}

TEST_F(Loader, StopsAStalledReadWhenTheWorldCloses) {
    std::optional<World> world = must(World::open(served));
    const int reads_to_open = served->reads();
    served->set_mischief(stall);
    world->data().request_tiles(this, Urgency::now, finest);
    wait_until("a read starts", [&] { return served->reads() > reads_to_open; });
    world.reset();
    EXPECT_EQ(served.use_count(), 1);
}

TEST_F(Loader, AnswersManyThreadsRightlyOrNotAtAllOverABadNetwork) {
    const World world = must(World::open(served, {.cache_bytes = 2 * sizeof(TileData)}));
    served->set_mischief(bad_network(1));
    const auto count_right = [&](int stride) {
        int right = 0;
        for (int i = 0; i < 40; ++i) {
            const int x = i * stride % 1500;
            const HeightEstimate estimate = world.estimate_height({x, 7}).value_or(HeightEstimate());
            const std::optional<double> height_m =
                estimate.is_exact ? estimate.height_m : world.height_at({x, 7});
            EXPECT_EQ(height_m.value_or(ramp_m(x, 7)), ramp_m(x, 7));
            right += height_m ? 1 : 0;
        }
        return right;
    };
    std::vector<std::future<int>> threads;
    for (const int stride : {101, 257, 389, 613})
        threads.push_back(std::async(std::launch::async, count_right, stride));
    for (auto& thread : threads) EXPECT_GT(thread.get(), 10);
    EXPECT_GT(world.load_statistics().failures, 0);
}

TEST_F(Loader, KeepsToAFileThatIsReplacedAndNoticesOneThatIsOverwritten) {
    const ScratchFolder folder;
    const World other = make_world({1500, 20}, rough_hills(900));
    must(original.save(folder / "a.talus"));
    must(original.save(folder / "b.talus"));
    const World replaced = must(World::open(folder / "a.talus"));
    const World overwritten = must(World::open(folder / "b.talus"));
    must(other.save(folder / "a.talus"));
    write_file(folder / "b.talus", read_file(folder / "a.talus"));
    EXPECT_EQ(replaced.height_at({900, 4}), ramp_m(900, 4));
    EXPECT_FALSE(overwritten.height_at({900, 4}));
    EXPECT_THAT(overwritten.load_statistics().last_failure.value_or(Error()).message, HasSubstr("chang"));
}

}  // namespace
}  // namespace talus::test
