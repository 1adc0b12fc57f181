#pragma once

#include <functional>
#include <mutex>
#include <span>

#include "talus/world.hpp"
#include "terrain/format/world_file.hpp"
#include "terrain/stream/tile_cache.hpp"
#include "terrain/stream/tile_kinds.hpp"

namespace talus {

/// Gets tiles from a file into the cache, and edits into the tiles. Any thread may call it.
class TileStore {
public:
    TileStore(const WorldFile& source, const WorldInfo& info, const AppearanceData& appearance,
              std::size_t cache_bytes)
        : source_(source), info_(info), appearance_(appearance), cache_(cache_bytes) {}

    /// Null unless it is in RAM, or needs only its edits pasted into a tile that is.
    TilePointer find(TileId id, const Overlay& edits);
    /// From an earlier revision of the tile, which must not be a derived one.
    TilePointer updated(TileId id, TilePointer earlier, const Overlay& edits);
    /// The bytes that it is made from. None for one that reads what it needs by itself.
    ByteRange range_of(TileId id) const;

    /// Fetches those that are not in RAM with a single read, and so with all the bytes between them. Each is
    /// reported as soon as it is there. A corrupt tile fails alone.
    void load(std::span<const TileId> tiles, const Overlay& edits, const std::stop_token& stop,
              const std::function<void(TileId, const Result<TilePointer>&)>& report);

    LoadStatistics statistics() const;

private:
    struct BlankTile {
        std::once_flag is_made;
        TilePointer tile;
    };

    TileSource under(const Overlay& edits) const { return {source_, info_, appearance_, edits}; }
    /// With no edits.
    TilePointer find_stored(const TileSource& source, TileId id);
    /// `input` is the tile that it is made from, if that was in RAM before the read.
    TilePointer make_stored(const TileSource& source, TileId id, TilePointer input, const Fetched& fetched,
                            const std::stop_token& stop);
    TilePointer derive(const TileSource& source, TileId id, const std::stop_token& stop);
    TilePointer make(const TileSource& source, TileId id, const TileInputs& inputs);

    const WorldFile& source_;
    const WorldInfo& info_;
    const AppearanceData& appearance_;
    TileCache cache_;
    std::array<BlankTile, tile_kinds.size()> blank_tiles_;
    mutable std::mutex mutex_;
    LoadStatistics statistics_;
};

}  // namespace talus
