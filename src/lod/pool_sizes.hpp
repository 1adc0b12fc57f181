#pragma once

#include "terrain/stream/world_data.hpp"

namespace talus {

/// In slots.
struct PoolSizes {
    int tiles = 0;  ///< Of heights, and as many of slopes.
    int displacement = 0;
    int pages = 0;

    int of(TileKind kind) const {
        if (kind == TileKind::displacement) return displacement;
        return kind == TileKind::pages ? pages : tiles;
    }
};

/// Shares out memory, after the world's base. No pool is larger than the world can fill, or than
/// `most_slots`. `has_decals` says whether the world has, or may get, paint or scorch marks.
PoolSizes size_pools(const WorldData& world, std::size_t memory_bytes, int most_slots,
                     bool has_decals = false);

}  // namespace talus
