#pragma once

#include "core/jobs.hpp"
#include "terrain/stream/request_queue.hpp"
#include "terrain/stream/tile_store.hpp"

namespace talus {

/// A reader's hints, with a number of reads at once in any case.
ReadHints with_concurrency(ReadHints hints);

/// Loads tiles in jobs. Any thread may call it.
class TileLoader {
public:
    TileLoader(TileStore& store, ReadHints hints, Jobs jobs);
    TileLoader(const TileLoader&) = delete;
    TileLoader& operator=(const TileLoader&) = delete;
    /// Stops the reads that are under way, and waits for them. A host may run its remaining jobs later.
    ~TileLoader();

    /// Never waits for a read. The tiles, most needed first, replace those that `owner` requested at this
    /// urgency. Returns how many of them failed at their last try; asking again tries again, ever less
    /// often.
    int request_tiles(const void* owner, Urgency urgency, std::span<const TileId> tiles,
                      const std::shared_ptr<const Overlay>& edits);

    /// Returns when all are in RAM, in the order given, or fails with the first cause. The calling thread
    /// loads too, so it does not matter if no job runs.
    std::vector<TilePointer> load_now(std::span<const TileId> tiles,
                                      const std::shared_ptr<const Overlay>& edits);

private:
    class Backlog;

    TileStore& store_;
    ReadHints hints_;
    Jobs jobs_;
    std::shared_ptr<Backlog> background_;
};

}  // namespace talus
