#pragma once

#include <optional>
#include <stop_token>

#include "terrain/model/tile_id.hpp"
#include "terrain/stream/tile_source.hpp"

namespace talus {

struct TileInputs {
    const Fetched& fetched;  ///< It holds the producer's `range`.
    const TileData* input;   ///< The tile that the producer's `input` names, with no edits.
    const TileGetter& get;   ///< For a derived tile: any other, with its edits.
    const std::stop_token& stop;
};

/// What a kind of tile asks of its pool on the GPU.
struct PoolDemand {
    int tile_count = 0;  ///< Of the whole world.
    int least_slots = 0;
    int most_slots = 0;
    double memory_fraction = 0;  ///< Of what the world's base leaves.
};

/// How tiles of one kind are made and follow edits. Each function takes a tile's index, on any thread.
struct TileProducer {
    /// Fills a block, which may hold anything. It leaves edits out, unless the tile is derived.
    void (*make)(const TileSource&, int, const TileInputs&, TileData&) = nullptr;
    /// Of the last edit that may have changed the tile.
    Revision (*revision)(const TileSource&, int) = nullptr;

    /// The bytes of the file to fetch for it, so that neighbours can share a read.
    ByteRange (*range)(const WorldFile&, int) = [](const WorldFile&, int) { return ByteRange(); };
    /// The one stored tile that it is made from, in place of a range.
    std::optional<TileId> (*input)(const WorldFile&, int) = [](const WorldFile&, int) {
        return std::optional<TileId>();
    };
    /// Whether it is worked out from other tiles, and afresh after an edit. Otherwise edits are pasted in.
    bool (*is_derived)(const TileSource&, int) = [](const TileSource&, int) { return false; };
    /// Whether it is empty but for its edits. All such tiles of a kind share one block, and need no read.
    bool (*is_blank)(const TileSource&, int) = [](const TileSource&, int) { return false; };

    /// Unless it is derived: brings a tile of any earlier revision up to date.
    void (*paste_edits)(const TileSource&, int, TileData&) = nullptr;
    /// The same for a tile on the GPU: adds what has changed after a revision.
    void (*add_delta)(const TileSource&, int, Revision, TileDelta&) = nullptr;

    /// For a pool with a budget of its own. It is told whether the world has, or may get, decals.
    PoolDemand (*demand)(const TileSource&, bool) = nullptr;
};

/// Takes a block for a kind of tile. One that is already of that kind is not cleared.
template <class Tile>
Tile& used_as(TileData& block) {
    return std::holds_alternative<Tile>(block) ? std::get<Tile>(block) : block.emplace<Tile>();
}

}  // namespace talus
