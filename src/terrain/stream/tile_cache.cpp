#include "terrain/stream/tile_cache.hpp"

namespace talus {
namespace {

constexpr std::size_t most_spares = 8;

std::int64_t entry_number(TileId id, Revision revision) {
    return 2 * id.number() + (revision > 0 ? 1 : 0);
}

}  // namespace

TileCache::TileCache(std::size_t size_bytes)
    : capacity_(std::max<std::size_t>(size_bytes / sizeof(TileData), 1)) {
    spares_->blocks.reserve(most_spares);
}

TilePointer TileCache::find(TileId id, Revision revision) {
    const std::scoped_lock lock(mutex_);
    const auto found = entry_by_number_.find(entry_number(id, revision));
    if (found == entry_by_number_.end() || found->second->revision != revision) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->tile;
}

std::shared_ptr<TileData> TileCache::blank() {
    std::unique_ptr<TileData> block;
    if (const std::scoped_lock lock(spares_->mutex); !spares_->blocks.empty()) {
        block = std::move(spares_->blocks.back());
        spares_->blocks.pop_back();
    }
    if (!block) block = std::make_unique<TileData>();
    return {block.release(), [spares = spares_](TileData* released) {
                std::unique_ptr<TileData> spare(released);
                const std::scoped_lock lock(spares->mutex);
                if (spares->blocks.size() < most_spares) spares->blocks.push_back(std::move(spare));
            }};
}

TilePointer TileCache::insert(TileId id, TilePointer tile, Revision revision) {
    const std::int64_t number = entry_number(id, revision);
    std::list<Entry> dropped;  // Freed after the lock is.
    const std::scoped_lock lock(mutex_);
    if (const auto found = entry_by_number_.find(number); found != entry_by_number_.end()) {
        if (found->second->revision == revision) return found->second->tile;
        dropped.splice(dropped.begin(), entries_, found->second);
        entry_by_number_.erase(found);
    }

    for (std::size_t unseen = entries_.size(); unseen > 0 && entries_.size() >= capacity_; --unseen) {
        const auto oldest = std::prev(entries_.end());
        const bool is_held = oldest->tile.use_count() > 1;
        if (!is_held) entry_by_number_.erase(oldest->number);
        std::list<Entry>& target = is_held ? entries_ : dropped;
        target.splice(target.begin(), entries_, oldest);
    }
    entries_.push_front({number, revision, tile});
    entry_by_number_.emplace(number, entries_.begin());
    return tile;
}

std::size_t TileCache::size_bytes() const {
    const std::scoped_lock lock(mutex_);
    return entries_.size() * sizeof(TileData);
}

}  // namespace talus
