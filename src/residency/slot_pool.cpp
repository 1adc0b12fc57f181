#include "residency/slot_pool.hpp"

#include <algorithm>
#include <numeric>

namespace talus {

SlotPool::SlotPool(int slot_count) : slots_(slot_count), slots_by_age_(slot_count) {
    slot_by_tile_.reserve(slot_count);
    moves_.reserve(slot_count);
    std::iota(slots_by_age_.begin(), slots_by_age_.end(), 0);
}

std::span<const SlotPool::Move> SlotPool::plan(std::span<const int> wanted_tiles) {
    ++clock_;
    moves_.clear();
    for (const int tile : wanted_tiles) {
        if (slot_of(tile) == none) {
            moves_.push_back({tile, none, none});
        } else {
            slots_[slot_of(tile)].last_use = clock_;
        }
    }
    std::ranges::partial_sort(slots_by_age_, slots_by_age_.begin() + std::ssize(moves_), {},
                              [&](int slot) { return std::pair(slots_[slot].last_use, slot); });
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        moves_[i].slot = slots_by_age_[i];
        moves_[i].evicted_tile = slots_[slots_by_age_[i]].tile;
    }
    return moves_;
}

int SlotPool::planned_slot_of(int tile) const {
    const int slot = slot_of(tile);
    if (slot != none) return slot;
    const auto move = std::ranges::find(moves_, tile, &Move::tile);
    return move != moves_.end() ? move->slot : none;
}

void SlotPool::commit() {
    for (const Move& move : moves_) {
        slot_by_tile_.erase(move.evicted_tile);
        latest_evicted_use_ = std::max(latest_evicted_use_, slots_[move.slot].last_use);
        slot_by_tile_[move.tile] = move.slot;
        slots_[move.slot] = {move.tile, clock_};
    }
}

}  // namespace talus
