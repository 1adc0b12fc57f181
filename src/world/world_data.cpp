#include "world/world_data.hpp"

#include "world/slopes.hpp"

namespace talus {

WorldData::WorldData(std::unique_ptr<const TileSource> source, const WorldSettings& settings)
    : source_(std::move(source)),
      summaries_(source_->index().summaries),
      layout_({source_->index().shape.width, source_->index().shape.height}),
      cache_capacity_(std::max<std::size_t>(settings.cache_bytes / sizeof(HeightTile), 1)) {
    const WorldIndex& index = source_->index();
    info_ = {.shape = index.shape,
             .offset_m = index.offset_m,
             .step_m = index.step_m,
             .void_count = index.void_count,
             .level_count = layout_.level_count(),
             .tile_count = layout_.tile_count()};
    info_.min_m = height_m(summary(layout_.root()).low);
    info_.max_m = height_m(summary(layout_.root()).high);
}

std::shared_ptr<const HeightTile> WorldData::find_cached(int index) const {
    const auto found = cache_by_index_.find(index);
    if (found == cache_by_index_.end()) return nullptr;
    cache_.splice(cache_.begin(), cache_, found->second);
    return cache_.front().tile;
}

std::shared_ptr<const HeightTile> WorldData::height_tile(TileKey key) const {
    const int index = layout_.index(key);
    std::unique_lock lock(cache_mutex_);
    if (auto cached = find_cached(index)) return cached;

    lock.unlock();  // Others may decode meanwhile, even this same tile.
    auto tile = std::make_shared<HeightTile>();
    source_->read_heights(key, *tile);
    tile->merge_blocks();
    lock.lock();

    if (auto cached = find_cached(index)) return cached;
    cache_.push_front({index, tile});
    cache_by_index_.emplace(index, cache_.begin());
    if (cache_.size() > cache_capacity_) {
        cache_by_index_.erase(cache_.back().index);
        cache_.pop_back();
    }
    return tile;
}

std::size_t WorldData::cached_bytes() const {
    const std::scoped_lock lock(cache_mutex_);
    return cache_.size() * sizeof(HeightTile);
}

void WorldData::make_slopes(TileKey key, SlopeTile& slopes) const {
    if (key.level == 0) {
        differentiate(height_tile(key)->samples, key, layout_, info_, slopes);
        return;
    }
    const auto smoothed = std::make_unique<SampleTile>();
    source_->read_smoothed(key, *smoothed);
    differentiate(*smoothed, key, layout_, info_, slopes);
}

}  // namespace talus
