// When a pool grows, and when it evicts instead.
#include "residency/slot_pool.hpp"

#include <numeric>

#include <gtest/gtest.h>

namespace talus::test {
namespace {

std::vector<int> tiles_from(int first, int count) {
    std::vector<int> tiles(count);
    std::iota(tiles.begin(), tiles.end(), first);
    return tiles;
}

/// Returns the number of uploads.
int draw_from(SlotPool& pool, const std::vector<int>& wanted, const std::vector<int>& foreseen = {}) {
    const auto uploads = static_cast<int>(pool.plan(wanted, foreseen).size());
    pool.commit();
    for (const int tile : wanted) {
        EXPECT_GE(pool.slot_of(tile), 0);
        EXPECT_LT(pool.slot_of(tile), pool.planned_slot_count());
    }
    return uploads;
}

TEST(GrowingPool, StaysSmallOnAFlightThatNeverComesBack) {
    SlotPool pool(1000);
    for (int frame = 0; frame < 2000; ++frame, pool.next_frame()) draw_from(pool, tiles_from(frame / 2, 60));
    EXPECT_LT(pool.planned_slot_count(), 100);
}

TEST(GrowingPool, HoldsWhatSeveralViewsNeedWithoutAnEviction) {
    SlotPool pool(1000);
    int uploads = 0;
    for (int frame = 0; frame < 100; ++frame, pool.next_frame())
        for (const int first : {0, 200, 400})
            if (first < 400 || frame % 10 == 0) uploads += draw_from(pool, tiles_from(first, 50));
    EXPECT_EQ(uploads, 150);
    EXPECT_TRUE(pool.still_holds(1));
}

TEST(GrowingPool, LearnsToKeepWhatATurningCameraComesBackTo) {
    SlotPool pool(1000);
    int uploads = 0;
    for (int turn = 0; turn < 4; ++turn) {
        uploads = 0;
        for (int frame = 0; frame < 240; ++frame, pool.next_frame()) {
            std::vector<int> wanted = tiles_from(frame, 50);
            for (int& tile : wanted) tile %= 240;
            uploads += draw_from(pool, wanted);
        }
    }
    EXPECT_EQ(uploads, 0);
    EXPECT_LT(pool.planned_slot_count(), 320);
}

TEST(GrowingPool, MakesRoomAtOnceForTilesThatAreAwaitedButNeverPassesItsLimit) {
    SlotPool pool(200);
    pool.plan(tiles_from(0, 20), {}, 100);
    EXPECT_GE(pool.planned_slot_count(), 120);
    pool.plan(tiles_from(0, 20), {}, 500);
    EXPECT_EQ(pool.planned_slot_count(), 200);
    pool.plan(tiles_from(0, 5));
    EXPECT_EQ(pool.planned_slot_count(), SlotPool::first_slots) << "neither was committed";
}

TEST(GrowingPool, GivesAForeseenTileNoSlotThatIsInUse) {
    SlotPool pool(30);
    draw_from(pool, tiles_from(0, 20));
    EXPECT_EQ(draw_from(pool, tiles_from(100, 8), tiles_from(200, 5)), 8 + 2);
    EXPECT_TRUE(pool.still_holds(1));
    for (std::uint64_t frame = 0; frame <= SlotPool::in_use_frames; ++frame) pool.next_frame();
    EXPECT_EQ(draw_from(pool, tiles_from(100, 8), tiles_from(300, 5)), 5);
}

}  // namespace
}  // namespace talus::test
