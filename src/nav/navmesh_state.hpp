#pragma once

#include "nav/tile_cache.hpp"

namespace talus {

struct Navmesh::State : nav::TileCache {
    using TileCache::TileCache;
};

}  // namespace talus
