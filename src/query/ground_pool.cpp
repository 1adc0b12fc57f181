#include "query/ground_pool.hpp"

#include <thread>

namespace talus::query {

GroundPool::GroundPool(Source source) : source_(std::move(source)) {
    const std::size_t quarter = world().data().cache_bytes() / sizeof(TileData) / 4;
    allowance_.most = static_cast<int>(std::min<std::size_t>(quarter, 1 << 20));
    allowance_.empty_idle_holders = [this] {
        for (Slot& slot : slots_) {
            if (!slot.try_take()) continue;
            if (slot.ground) slot.ground->drop_tiles();
            slot.give_back();
        }
    };
}

GroundPool::Slot* GroundPool::take() {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::uint64_t home =
        std::hash<std::thread::id>()(std::this_thread::get_id()) * golden_ratio >> (64 - slot_bits);
    for (std::size_t tried = 0; tried < slots_.size(); ++tried)
        if (Slot& slot = slots_[(home + tried) % slots_.size()]; slot.try_take()) return &slot;
    return nullptr;
}

GroundPool::Loan::Loan(GroundPool& pool, Patience patience) : slot_(pool.take()) {
    if (!slot_) {
        spare_ = std::make_unique<Slot>();
        slot_.reset(spare_.get());
    }
    // Read before the world is, so that an edit in between is noticed by the next call.
    const LiveWorld* live = std::get_if<LiveWorld>(&pool.source_);
    const std::uint64_t revision = live ? live->revision() : 0;
    if (!slot_->ground) {
        slot_->ground = std::make_unique<Ground>(pool.world(), pool.allowance_);
    } else if (revision != slot_->revision) {
        slot_->ground->move_to(pool.world());
    }
    slot_->revision = revision;
    slot_->ground->set_patience(patience);
    slot_->ground->tiles().forget_failures();
}

}  // namespace talus::query
