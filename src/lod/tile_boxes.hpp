#pragma once

// Where a stored tile is, from its summary alone.

#include "shared/view.hlsli"
#include "world/world_data.hpp"

namespace talus {

inline gpu::TileFrame frame_of(TileKey key) {
    return {.origin = key.position * (gpu::tile_cells << key.level), .level = key.level};
}

inline gpu::Box tile_box(const WorldData& world, const gpu::ViewGeometry& geometry, TileKey key) {
    const TileSummary& summary = world.summary(key);
    return gpu::box_from_eye(geometry, frame_of(key), {0, 0}, glm::ivec2(gpu::tile_cells), summary.low,
                             summary.high);
}

/// Holds the triangles drawn over a tile, which may be those of a coarser patch, and `stray_m` from the
/// surface.
inline gpu::Box drawn_box(const WorldData& world, const gpu::ViewGeometry& geometry, gpu::Box tile,
                          float stray_m) {
    const TileSummary& all = world.summary(world.layout().root());
    tile.low.y = std::max(tile.low.y - stray_m, gpu::height_from_eye(geometry, all.low, 0));
    tile.high.y = std::min(tile.high.y + stray_m, gpu::height_from_eye(geometry, all.high, 0));
    return tile;
}

}  // namespace talus
