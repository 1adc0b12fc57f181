#pragma once

#include "terrain/stream/world_data.hpp"

namespace talus {

/// In slots.
struct PoolSizes {
    int tiles = 0;  ///< Of heights, and as many of slopes.
    int relief = 0;
    int pages = 0;

    int of(TileKind kind) const {
        if (kind == TileKind::relief) return relief;
        return kind == TileKind::pages ? pages : tiles;
    }
};

/// Shares out memory, after the world's base. No pool is larger than the world can fill, or than
/// `most_slots`. `is_marked` says whether the world has, or may get, paint or scorch marks.
PoolSizes size_pools(const WorldData& world, std::size_t memory_bytes, int most_slots,
                     bool is_marked = false);

}  // namespace talus
