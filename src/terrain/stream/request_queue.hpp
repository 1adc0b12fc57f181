#pragma once

#include <chrono>
#include <span>
#include <unordered_map>
#include <vector>

#include "terrain/format/world_file.hpp"
#include "terrain/model/overlay.hpp"
#include "terrain/model/tile_id.hpp"

namespace talus {

enum class Urgency : std::uint8_t { now, soon, later };

struct TileRequest {
    TileId tile;
    ByteRange range;
    const void* owner = nullptr;
    Urgency urgency = Urgency::now;
    int rank = 0;  ///< Among its owner's.
    std::shared_ptr<const Overlay> edits;
};

/// The tiles that are wanted, in the order to load them. It is not thread-safe.
class RequestQueue {
public:
    using Clock = std::chrono::steady_clock;

    explicit RequestQueue(ReadHints hints) : hints_(hints) {}

    std::size_t size() const { return requests_.size(); }
    const TileRequest& most_needed() const { return requests_.front(); }

    /// Drops what an owner requested at this urgency. Owners take turns, rank by rank. A tile that is
    /// loading is left out, and so is one that failed a short while ago. Returns how many failed at their
    /// last try.
    int replace(const void* owner, Urgency urgency, std::span<const TileRequest> requests,
                Clock::time_point now);

    /// The most needed tile, and those so near to it in the file that one read should fetch them all. They
    /// count as loading until each is finished.
    std::vector<TileId> take_batch();
    void finish(TileId tile, bool succeeded, Clock::time_point now);
    /// Drops a batch and every request, without allocating.
    void give_up(std::span<const TileId> batch);

private:
    struct Failure {
        Clock::time_point next_try;
        Clock::duration pause{0};
    };

    ReadHints hints_;
    std::vector<TileRequest> requests_;
    std::vector<TileId> loading_;
    std::unordered_map<std::int64_t, Failure> failures_;
};

}  // namespace talus
