#pragma once

#include <memory>
#include <vector>

#include <glm/vec3.hpp>

#include "talus/reader.hpp"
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
    glm::dvec3 origin_m{0, 0, 0};
};

struct ByteRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    ByteRange joined(ByteRange other) const {
        return {std::min(begin, other.begin), std::max(end, other.end)};
    }
};

/// A stretch of a file that holds the chunks of several tiles.
struct Fetched {
    std::uint64_t offset = 0;
    std::vector<std::byte> bytes;
};

/// Where tiles come from: a pyramid in memory, or a file. Any thread may call it.
class TileSource {
public:
    virtual ~TileSource() = default;

    virtual const WorldIndex& index() const = 0;
    virtual ReadHints hints() const { return {}; }
    virtual ByteRange range_of(TileKey /*key*/, int /*channel*/) const { return {}; }
    virtual void fetch(ByteRange /*range*/, const std::stop_token& /*stop*/, Fetched& /*fetched*/) const {}
    virtual void decode_heights(TileKey key, const Fetched& /*fetched*/, HeightTile& tile) const {
        read_heights(key, tile);
    }
    virtual void decode_smoothed(TileKey key, const Fetched& /*fetched*/, SampleTile& tile) const {
        read_smoothed(key, tile);
    }
    virtual void read_heights(TileKey key, HeightTile& tile) const = 0;
    /// Low-pass heights, for levels above 0. Every second sample aliases, so normals come from these.
    virtual void read_smoothed(TileKey key, SampleTile& tile) const = 0;
    /// Fails if any stored byte is wrong.
    virtual void verify() const = 0;
};

}  // namespace talus
