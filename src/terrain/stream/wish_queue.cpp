#include "terrain/stream/wish_queue.hpp"

#include <algorithm>

namespace talus {
namespace {

constexpr WishQueue::Clock::duration first_pause = std::chrono::milliseconds(100);
constexpr WishQueue::Clock::duration longest_pause = std::chrono::seconds(10);
/// One thread decodes a batch, so small tiles must not make it long.
constexpr std::size_t most_batched_tiles = 16;

}  // namespace

int WishQueue::replace(const void* owner, Urgency urgency, std::span<const Wish> wishes,
                       Clock::time_point now) {
    std::erase_if(wishes_, [&](const Wish& wish) { return wish.owner == owner && wish.urgency == urgency; });
    int failed = 0;
    int rank = 0;
    for (const Wish& wish : wishes) {
        const auto failure = failures_.find(wish.tile.number());
        failed += failure != failures_.end() ? 1 : 0;
        if (is_loading(wish.tile) || (failure != failures_.end() && now < failure->second.next_try)) continue;
        wishes_.push_back({wish.tile, wish.range, owner, urgency, rank++, wish.edits});
    }
    if (rank > 0)
        std::ranges::sort(wishes_, {}, [](const Wish& wish) { return std::pair(wish.urgency, wish.rank); });
    return failed;
}

std::vector<TileId> WishQueue::take_batch() {
    std::vector<TileId> batch;
    ByteRange range = wishes_.empty() ? ByteRange() : wishes_.front().range;
    const auto fits = [&](const Wish& wish) {
        // One that has no range goes alone.
        return batch.empty() ||
               (std::min(range.size(), wish.range.size()) > 0 && range.merges_with(wish.range, hints_));
    };
    while (batch.size() < most_batched_tiles) {
        const auto next = std::ranges::find_if(wishes_, fits);
        if (next == wishes_.end()) break;
        range = range.joined(next->range);
        batch.push_back(next->tile);
        std::erase_if(wishes_, [&](const Wish& wish) { return wish.tile == batch.back(); });
    }
    loading_.insert(loading_.end(), batch.begin(), batch.end());
    return batch;
}

void WishQueue::finish(TileId tile, bool succeeded, Clock::time_point now) {
    std::erase(loading_, tile);
    if (succeeded) {
        failures_.erase(tile.number());
        return;
    }
    Failure& failure = failures_[tile.number()];
    failure.pause = std::clamp(2 * failure.pause, first_pause, longest_pause);
    failure.next_try = now + failure.pause;
}

void WishQueue::give_up(std::span<const TileId> batch) {
    for (const TileId tile : batch) std::erase(loading_, tile);
    wishes_.clear();
}

bool WishQueue::is_loading(TileId tile) const {
    return std::ranges::find(loading_, tile) != loading_.end();
}

}  // namespace talus
