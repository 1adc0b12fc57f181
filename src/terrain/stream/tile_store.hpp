#pragma once

#include <functional>
#include <span>

#include "terrain/format/world_file.hpp"
#include "terrain/stream/tile_cache.hpp"
#include "terrain/stream/tile_edits.hpp"

namespace talus {

/// Gets tiles from a file into the cache, and edits into the tiles. Any thread may call it.
class TileStore {
public:
    TileStore(const WorldFile& source, const WorldInfo& info, const AppearanceData& appearance,
              std::size_t cache_bytes)
        : source_(source),
          layout_(source.layout()),
          info_(info),
          appearance_(appearance),
          cache_(cache_bytes) {}

    /// Null unless it is in RAM, or needs only its edits pasted into a tile that is.
    TilePointer find(TileId id, const Overlay& edits);
    /// From an earlier revision of the tile, which must not be one that is worked out from others.
    TilePointer updated(TileId id, TilePointer earlier, const Overlay& edits);
    /// The bytes that it is made from. None for displacement and pages, which read what they need by
    /// themselves.
    ByteRange range_of(TileId id) const;

    /// Fetches those that are not in RAM with a single read, and so with all the bytes between them. Each is
    /// reported as soon as it is there. A corrupt tile fails alone.
    void load(std::span<const TileId> tiles, const Overlay& edits, const std::stop_token& stop,
              const std::function<void(TileId, const Result<TilePointer>&)>& report);

    LoadStatistics statistics() const;

private:
    EditedTiles under(const Overlay& edits) const { return {source_, appearance_, edits}; }
    TilePointer find_stored(TileId id);
    /// The file's tile or, for slopes, the heights that they are made from.
    TilePointer find_input(TileId id);
    TilePointer make_stored(TileId id, TilePointer input, const Fetched& fetched);
    TilePointer decode(TileId id, const Fetched& fetched, bool keeps);
    TilePointer read_page(TileId id, const std::stop_token& stop);
    TilePointer derive(TileId id, const Overlay& edits, const std::stop_token& stop);

    const WorldFile& source_;
    const TileLayout& layout_;
    const WorldInfo& info_;
    const AppearanceData& appearance_;
    TileCache cache_;
    std::once_flag has_blank_page_;
    TilePointer blank_page_;
    mutable std::mutex mutex_;
    LoadStatistics statistics_;
};

}  // namespace talus
