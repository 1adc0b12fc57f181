#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <boost/container/flat_map.hpp>

namespace talus {

/// Which tile each slot of a fixed GPU pool holds. The slots used longest ago are given away first.
class SlotPool {
public:
    static constexpr int none = -1;

    struct Move {
        int tile;
        int slot;
        int evicted_tile;  ///< Or `none`.
    };

    explicit SlotPool(int slot_count);

    int slot_count() const { return static_cast<int>(slots_.size()); }
    int slot_of(int tile) const {
        const auto found = slot_by_tile_.find(tile);
        return found != slot_by_tile_.end() ? found->second : none;
    }

    /// Finds slots for those of the wanted tiles that have none; no wanted tile is evicted. Nothing moves
    /// until `commit`, so a tile that then fails to load leaves the pool as it was.
    std::span<const Move> plan(std::span<const int> wanted_tiles);
    /// Where a tile will be once that plan is committed.
    int planned_slot_of(int tile) const;
    void commit();

    /// Counts the plans.
    std::uint64_t clock() const { return clock_; }
    /// Whether every tile that a plan wanted is still in its slot for certain.
    bool still_holds(std::uint64_t plan_clock) const { return latest_evicted_use_ < plan_clock; }

private:
    struct Slot {
        int tile = none;
        std::uint64_t last_use = 0;
    };

    boost::container::flat_map<int, int> slot_by_tile_;
    std::vector<Slot> slots_;
    std::uint64_t clock_ = 0;
    std::uint64_t latest_evicted_use_ = 0;
    std::vector<Move> moves_;
    std::vector<int> slots_by_age_;
};

}  // namespace talus
