#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <variant>

#include "terrain/model/tile.hpp"

namespace talus {

/// In the order of their need, with those that have a pool on the GPU first. Each has a row in `tile_kinds`.
enum class TileKind : std::uint8_t { heights, displacement, slopes, pages, smoothed };
using TileData = std::variant<HeightTile, DisplacementTile, SlopeTile, Page, SmoothedTile>;

struct TileId {
    int index = 0;  ///< As `TileLayout` counts, or for displacement and pages as `AppearanceData` does.
    TileKind kind = TileKind::heights;

    std::int64_t number() const { return std::int64_t{index} << 8 | static_cast<int>(kind); }
    bool operator==(const TileId&) const = default;
};

using TilePointer = std::shared_ptr<const TileData>;
/// Waits for a tile.
using TileGetter = std::function<TilePointer(TileId)>;

template <class Tile>
std::shared_ptr<const Tile> tile_as(const TilePointer& data) {
    return {data, &std::get<Tile>(*data)};
}

}  // namespace talus
