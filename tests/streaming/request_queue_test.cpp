#include "terrain/stream/request_queue.hpp"

#include <gmock/gmock.h>

namespace talus::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// Tile n takes bytes 100 n to 100 n + 100.
std::vector<TileRequest> requests_for(const std::vector<int>& indices) {
    std::vector<TileRequest> requests(indices.size());
    std::ranges::transform(indices, requests.begin(), [](int index) {
        return TileRequest{{index}, {100UL * index, 100UL * index + 100}};
    });
    return requests;
}

std::vector<std::vector<int>> all_batches(RequestQueue& queue) {
    std::vector<std::vector<int>> batches;
    while (queue.size() > 0) {
        batches.emplace_back();
        for (const TileId tile : queue.take_batch()) batches.back().push_back(tile.index);
    }
    return batches;
}

TEST(RequestQueue, ServesNeedsBeforeForecastsAndCamerasInTurn) {
    RequestQueue queue({.max_merged_bytes = 0});
    const std::array<int, 2> cameras{};
    queue.replace(cameras.data(), Urgency::soon, requests_for({1, 7}), {});
    queue.replace(cameras.data(), Urgency::now, requests_for({99}), {});
    queue.replace(cameras.data(), Urgency::now, requests_for({5, 6, 7}), {});
    queue.replace(&cameras[1], Urgency::now, requests_for({5, 9}), {});
    const auto batches = all_batches(queue);
    ASSERT_EQ(batches.size(), 5) << "99 was taken back, and no tile comes twice";
    EXPECT_THAT(batches[0], ElementsAre(5));
    EXPECT_THAT((std::array{batches[1][0], batches[2][0]}), testing::UnorderedElementsAre(6, 9));
    EXPECT_THAT((std::array{batches[3][0], batches[4][0]}), ElementsAre(7, 1));
}

TEST(RequestQueue, MergesNeighboursAsFarAsTheReaderLikes) {
    RequestQueue queue({.max_gap_bytes = 100, .max_merged_bytes = 500});
    queue.replace(nullptr, Urgency::now, requests_for({10, 50, 12, 9, 13, 14, 53}), {});
    EXPECT_THAT(all_batches(queue),
                ElementsAre(ElementsAre(10, 12, 9, 13), ElementsAre(50), ElementsAre(14), ElementsAre(53)));
}

TEST(RequestQueue, TriesAFailedTileEverLessOften) {
    RequestQueue queue({});
    RequestQueue::Clock::time_point now;
    const auto is_tried = [&] {
        queue.replace(nullptr, Urgency::now, requests_for({3}), now);
        return !queue.take_batch().empty();
    };
    ASSERT_TRUE(is_tried());
    EXPECT_FALSE(is_tried()) << "it is loading";
    for (const auto pause : {100ms, 200ms, 400ms, 800ms, 1600ms, 3200ms, 6400ms, 10'000ms, 10'000ms}) {
        queue.finish({3}, false, now);
        now += pause - 1ms;
        EXPECT_FALSE(is_tried());
        now += 1ms;
        EXPECT_TRUE(is_tried());
    }
    EXPECT_EQ(queue.replace(nullptr, Urgency::now, requests_for({3, 4}), now), 1);
    queue.finish({3}, true, now);
    EXPECT_EQ(queue.replace(nullptr, Urgency::now, requests_for({3, 4}), now), 0);
}

}  // namespace
}  // namespace talus::test
