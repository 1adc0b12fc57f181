#pragma once

#include <span>

#include "terrain/stream/world_data.hpp"

namespace talus {

/// What selection asks of whoever keeps the tiles for a renderer. No call waits: a tile that is not at hand
/// is noted as missing, for a later frame.
class TileProvider {
public:
    virtual ~TileProvider() = default;

    virtual const WorldData& world() const = 0;
    /// The most tiles of a kind that one view can have.
    virtual int capacity(TileKind kind) const = 0;

    /// For selection to read. Null if it is not in RAM, and then for the rest of this view's selection.
    virtual const HeightTile* look(TileKey key) = 0;
    /// Likewise for a tile of any kind.
    virtual TilePointer look(TileId id) = 0;

    /// Gives the view each of the tiles that is to be had, in this order. True if all were.
    virtual bool admit(TileKind kind, std::span<const int> tiles) = 0;
    virtual std::span<const int> admitted(TileKind kind) const = 0;
    /// Whether it is admitted.
    virtual bool has(TileId id) const = 0;
    /// Whether an admitted tile that shapes the ground is from before an edit. It serves until the new one is
    /// there.
    virtual bool has_stale_ground() const { return false; }
};

}  // namespace talus
