#include "residency/slot_pool.hpp"

#include <algorithm>
#include <numeric>

namespace talus {

SlotPool::SlotPool(int most_slots)
    : slots_(most_slots),
      slot_count_(std::min(most_slots, first_slots)),
      planned_slot_count_(slot_count_),
      evictions_(most_slots) {
    slot_by_tile_.reserve(most_slots);
    moves_.reserve(most_slots);
    slots_by_age_.reserve(most_slots);
}

void SlotPool::list_tiles(std::vector<int>& tiles) const {
    tiles.clear();
    for (const auto& [tile, slot] : slot_by_tile_) tiles.push_back(tile);
}

std::span<const SlotPool::Move> SlotPool::plan(std::span<const int> wanted_tiles,
                                               std::span<const int> foreseen_tiles, int awaited_tiles) {
    ++clock_;
    moves_.clear();
    planned_slot_count_ = slot_count_;
    for (const int tile : wanted_tiles) {
        if (const int slot = slot_of(tile); slot == none) {
            moves_.push_back({tile, none, none});
        } else {
            slots_[slot] = {tile, clock_, frame_};
        }
    }
    if (moves_.empty() && foreseen_tiles.empty()) return moves_;

    const int slots_in_use = count_in_use();
    for (const int tile : foreseen_tiles)
        if (slots_in_use + std::ssize(moves_) < most_slots()) moves_.push_back({tile, none, none});
    if (slot_count_ < most_slots()) plan_growth(slots_in_use, awaited_tiles);

    slots_by_age_.resize(planned_slot_count_);
    std::iota(slots_by_age_.begin(), slots_by_age_.end(), 0);
    std::ranges::partial_sort(slots_by_age_, slots_by_age_.begin() + std::ssize(moves_), {},
                              [&](int slot) { return std::pair(slots_[slot].last_use, slot); });
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        moves_[i].slot = slots_by_age_[i];
        moves_[i].evicted_tile = slots_[slots_by_age_[i]].tile;
    }
    return moves_;
}

int SlotPool::count_in_use() const {
    return static_cast<int>(std::ranges::count_if(
        std::span(slots_).first(slot_count_),
        [&](const Slot& slot) { return slot.tile != none && frame_ - slot.last_frame <= in_use_frames; }));
}

bool SlotPool::was_just_evicted(int tile) const {
    for (auto at = evictions_.rbegin(); at != evictions_.rend() && frame_ - at->frame <= just_evicted_frames;
         ++at)
        if (at->tile == tile) return true;
    return false;
}

void SlotPool::plan_growth(int slots_in_use, int awaited_tiles) {
    const auto returning =
        std::ranges::count_if(moves_, [&](const Move& move) { return was_just_evicted(move.tile); });
    const auto needed =
        static_cast<int>(std::max(slots_in_use + std::ssize(moves_), std::ssize(slot_by_tile_) + returning));
    if (needed <= slot_count_) return;
    // Each growth allocates and copies, so it leaves room for more.
    const int foreseeable = needed + awaited_tiles;
    planned_slot_count_ = std::min(foreseeable + std::max(foreseeable / 4, first_slots), most_slots());
}

int SlotPool::planned_slot_of(int tile) const {
    const int slot = slot_of(tile);
    if (slot != none) return slot;
    const auto move = std::ranges::find(moves_, tile, &Move::tile);
    return move != moves_.end() ? move->slot : none;
}

void SlotPool::commit() {
    slot_count_ = planned_slot_count_;
    for (const Move& move : moves_) {
        if (slot_by_tile_.erase(move.evicted_tile) != 0) evictions_.push_back({move.evicted_tile, frame_});
        latest_evicted_use_ = std::max(latest_evicted_use_, slots_[move.slot].last_use);
        slot_by_tile_[move.tile] = move.slot;
        slots_[move.slot] = {move.tile, clock_, frame_};
    }
}

}  // namespace talus
