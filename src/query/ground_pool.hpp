#pragma once

#include <variant>

#include "query/ground.hpp"

namespace talus::query {

/// Lends each call a `Ground` of its own for one atomic exchange. A thread mostly gets the one that it had
/// before, with its tiles.
class GroundPool {
    struct alignas(64) Slot {
        std::atomic<bool> is_lent = false;
        std::unique_ptr<Ground> ground;
        std::uint64_t revision = 0;

        bool try_take() {
            return !is_lent.load(std::memory_order_relaxed) &&
                   !is_lent.exchange(true, std::memory_order_acquire);
        }
        void give_back() { is_lent.store(false, std::memory_order_release); }
    };

public:
    /// The world as it stands when this is made.
    class Loan {
    public:
        Loan(GroundPool& pool, Patience patience);

        Ground& ground() const { return *slot_->ground; }

    private:
        struct GiveBack {
            void operator()(Slot* slot) const {
                if (slot->ground) slot->ground->post_requests();
                slot->give_back();
            }
        };

        std::unique_ptr<Slot> spare_;  // For when every slot is lent.
        std::unique_ptr<Slot, GiveBack> slot_;
    };

    using Source = std::variant<World, LiveWorld>;
    explicit GroundPool(Source source);

    World world() const {
        const LiveWorld* live = std::get_if<LiveWorld>(&source_);
        return live ? live->now() : std::get<World>(source_);
    }

private:
    static constexpr int slot_bits = 7;

    Slot* take();

    Source source_;
    TileAllowance allowance_;
    std::array<Slot, 1 << slot_bits> slots_;
};

}  // namespace talus::query
