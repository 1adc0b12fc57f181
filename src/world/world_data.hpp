#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "world/tile_source.hpp"

namespace talus {

/// A world as Talus's other libraries see it: tiles, through a cache. Any thread may call it.
class WorldData {
public:
    WorldData(std::unique_ptr<const TileSource> source, const WorldSettings& settings);

    const WorldInfo& info() const { return info_; }
    const TileLayout& layout() const { return layout_; }
    const TileSource& source() const { return *source_; }
    const TileSummary& summary(TileKey key) const { return summaries_[layout_.index(key)]; }
    double height_m(double code) const { return info_.offset_m + info_.step_m * code; }

    std::shared_ptr<const HeightTile> height_tile(TileKey key) const;
    void make_slopes(TileKey key, SlopeTile& slopes) const;
    std::size_t cached_bytes() const;

private:
    struct Cached {
        int index;
        std::shared_ptr<const HeightTile> tile;
    };

    std::shared_ptr<const HeightTile> find_cached(int index) const;

    std::unique_ptr<const TileSource> source_;
    const std::vector<TileSummary>& summaries_;
    TileLayout layout_;
    WorldInfo info_;

    std::size_t cache_capacity_;
    mutable std::mutex cache_mutex_;
    mutable std::list<Cached> cache_;  // The most recently used first.
    mutable std::unordered_map<int, std::list<Cached>::iterator> cache_by_index_;
};

}  // namespace talus
