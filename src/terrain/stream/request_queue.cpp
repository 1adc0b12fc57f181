#include "terrain/stream/request_queue.hpp"

#include <algorithm>

namespace talus {
namespace {

constexpr RequestQueue::Clock::duration first_pause = std::chrono::milliseconds(100);
constexpr RequestQueue::Clock::duration longest_pause = std::chrono::seconds(10);
/// One thread decodes a batch, so small tiles must not make it long.
constexpr std::size_t most_batched_tiles = 16;

}  // namespace

int RequestQueue::replace(const void* owner, Urgency urgency, std::span<const TileRequest> requests,
                          Clock::time_point now) {
    std::erase_if(requests_, [&](const TileRequest& request) {
        return request.owner == owner && request.urgency == urgency;
    });
    int failed = 0;
    int rank = 0;
    for (const TileRequest& request : requests) {
        const auto failure = failures_.find(request.tile.number());
        failed += failure != failures_.end() ? 1 : 0;
        const bool is_loading = std::ranges::find(loading_, request.tile) != loading_.end();
        if (is_loading || (failure != failures_.end() && now < failure->second.next_try)) continue;
        requests_.push_back({request.tile, request.range, owner, urgency, rank++, request.edits});
    }
    if (rank > 0)
        std::ranges::sort(requests_, {}, [](const TileRequest& request) {
            return std::pair(request.urgency, request.rank);
        });
    return failed;
}

std::vector<TileId> RequestQueue::take_batch() {
    std::vector<TileId> batch;
    ByteRange range = requests_.empty() ? ByteRange() : requests_.front().range;
    const auto fits = [&](const TileRequest& request) {
        // One that has no range goes alone.
        return batch.empty() ||
               (std::min(range.size(), request.range.size()) > 0 && range.merges_with(request.range, hints_));
    };
    while (batch.size() < most_batched_tiles) {
        const auto next = std::ranges::find_if(requests_, fits);
        if (next == requests_.end()) break;
        range = range.joined(next->range);
        batch.push_back(next->tile);
        std::erase_if(requests_, [&](const TileRequest& request) { return request.tile == batch.back(); });
    }
    loading_.insert(loading_.end(), batch.begin(), batch.end());
    return batch;
}

void RequestQueue::finish(TileId tile, bool succeeded, Clock::time_point now) {
    std::erase(loading_, tile);
    if (succeeded) {
        failures_.erase(tile.number());
        return;
    }
    Failure& failure = failures_[tile.number()];
    failure.pause = std::clamp(2 * failure.pause, first_pause, longest_pause);
    failure.next_try = now + failure.pause;
}

void RequestQueue::give_up(std::span<const TileId> batch) {
    for (const TileId tile : batch) std::erase(loading_, tile);
    requests_.clear();
}

}  // namespace talus
