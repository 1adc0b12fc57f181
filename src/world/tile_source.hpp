#pragma once

#include <memory>
#include <vector>

#include "talus/world.hpp"
#include "world/tile.hpp"
#include "world/tile_layout.hpp"

namespace talus {

/// What is known of a world before any tile is read.
struct WorldIndex {
    GridShape shape;
    double offset_m = 0;
    double step_m = 1;
    std::uint64_t void_count = 0;
    std::vector<TileSummary> summaries;  ///< By tile index.
};

/// Where tiles come from: a pyramid in memory, or a file. Any thread may call it.
class TileSource {
public:
    virtual ~TileSource() = default;

    virtual const WorldIndex& index() const = 0;
    virtual void read_heights(TileKey key, HeightTile& tile) const = 0;
    /// Low-pass heights, for levels above 0. Every second sample aliases, so normals come from these.
    virtual void read_smoothed(TileKey key, SampleTile& tile) const = 0;
    /// Fails if any stored byte is wrong.
    virtual void verify() const = 0;
};

}  // namespace talus
