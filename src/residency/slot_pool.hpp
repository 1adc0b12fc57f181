#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <boost/circular_buffer.hpp>
#include <boost/container/flat_map.hpp>

namespace talus {

/// Which tile each slot of a GPU pool holds. The slots used longest ago are given away first.
///
/// It starts small. While it can, it grows rather than evict a tile that is in use, which keeps several views
/// from thrashing, and when a tile that it has just evicted is wanted again, which does so for a camera that
/// turns to and fro.
class SlotPool {
public:
    static constexpr int none = -1;
    static constexpr int first_slots = 16;
    /// For how many frames a tile counts as in use, and as just evicted.
    static constexpr std::uint64_t in_use_frames = 20;
    static constexpr std::uint64_t just_evicted_frames = 300;
    static constexpr std::uint64_t paused_frames = 300;

    struct Move {
        int tile;
        int slot;
        int evicted_tile;  ///< Or `none`.
    };

    explicit SlotPool(int most_slots);

    int most_slots() const {
        return frame_ < grows_from_frame_ ? slot_count_ : static_cast<int>(slots_.size());
    }
    int slot_of(int tile) const {
        const auto found = slot_by_tile_.find(tile);
        return found != slot_by_tile_.end() ? found->second : none;
    }
    /// Sorted.
    void list_tiles(std::vector<int>& tiles) const;

    void next_frame() { ++frame_; }
    /// For want of memory: it makes do with the slots that it has for the next few seconds.
    void pause_growth() { grows_from_frame_ = frame_ + paused_frames; }

    /// Finds slots for those of the wanted tiles that have none; no wanted tile is evicted. Foreseen tiles,
    /// which must have none, get slots as long as that evicts no tile in use. If the pool must grow, it also
    /// makes room for the tiles that are awaited.
    ///
    /// Nothing changes until `commit`, so a frame that then fails leaves the pool as it was.
    std::span<const Move> plan(std::span<const int> wanted_tiles, std::span<const int> foreseen_tiles = {},
                               int awaited_tiles = 0);
    /// How the pool will be once that plan is committed.
    int planned_slot_of(int tile) const;
    int planned_slot_count() const { return planned_slot_count_; }
    bool is_growing() const { return planned_slot_count_ > slot_count_; }
    void commit();

    /// Counts the plans.
    std::uint64_t clock() const { return clock_; }
    /// Whether every tile that a plan wanted is still in its slot for certain.
    bool still_holds(std::uint64_t plan_clock) const { return latest_evicted_use_ < plan_clock; }

private:
    struct Slot {
        int tile = none;
        std::uint64_t last_use = 0;
        std::uint64_t last_frame = 0;
    };
    struct Eviction {
        int tile;
        std::uint64_t frame;
    };

    int count_in_use() const;
    bool was_just_evicted(int tile) const;
    void plan_growth(int slots_in_use, int awaited_tiles);

    boost::container::flat_map<int, int> slot_by_tile_;
    std::vector<Slot> slots_;  // With those that it may yet get.
    int slot_count_;
    int planned_slot_count_;
    std::uint64_t frame_ = 0;
    std::uint64_t grows_from_frame_ = 0;
    std::uint64_t clock_ = 0;
    std::uint64_t latest_evicted_use_ = 0;
    boost::circular_buffer<Eviction> evictions_;
    std::vector<Move> moves_;
    std::vector<int> slots_by_age_;
};

}  // namespace talus
