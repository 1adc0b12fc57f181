#pragma once

#include <array>

#include "terrain/stream/tile_kinds.hpp"

namespace talus {

/// The most slots that the pools may grow to.
struct PoolSizes {
    int terrain = 0;                           ///< Of each pool that follows the terrain.
    std::array<int, pooled_kind_count> own{};  ///< Of the others, by kind.

    int of(TileKind kind) const {
        return pool_info(kind).follows_terrain ? terrain : own[static_cast<int>(kind)];
    }
};

/// Shares out memory, after the world's base. No pool is larger than the world can fill, or than
/// `most_slots`. `has_decals` says whether the world has, or may get, paint or scorch marks.
PoolSizes size_pools(const TileSource& world, std::size_t memory_bytes, int most_slots, bool has_decals);

}  // namespace talus
