#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "terrain/model/sparse_grid.hpp"
#include "terrain/model/tile_id.hpp"

namespace talus {

/// Decoded tiles, in a fixed number of equal blocks that are used again and again, so that a long flight does
/// not fragment the heap. Any thread may call it, and none waits for more than a few pointers to move.
class TileCache {
public:
    explicit TileCache(std::size_t size_bytes);

    /// Null if it is absent. It counts as a use. Beside the file's tile, of revision 0, the cache has room
    /// for one edited tile: the last that was inserted.
    TilePointer find(TileId id, Revision revision = 0);

    /// A block to decode into, with whatever it held before.
    std::shared_ptr<TileData> blank();
    /// Makes room by dropping the tiles used longest ago. One that somebody holds stays, since dropping it
    /// would free nothing. Returns the tile that is cached, which another thread may have put there first.
    TilePointer insert(TileId id, TilePointer tile, Revision revision = 0);

    std::size_t size_bytes() const;

private:
    struct Entry {
        std::int64_t number;
        Revision revision;
        TilePointer tile;
    };
    struct Spares {
        std::mutex mutex;
        std::vector<std::unique_ptr<TileData>> blocks;
    };

    std::size_t capacity_;
    std::shared_ptr<Spares> spares_ = std::make_shared<Spares>();  // A tile may outlive the cache.
    mutable std::mutex mutex_;
    std::list<Entry> entries_;  // The most recently used first.
    std::unordered_map<std::int64_t, std::list<Entry>::iterator> entry_by_number_;
};

}  // namespace talus
