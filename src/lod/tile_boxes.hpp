#pragma once

// Where a stored tile is, from its summary alone.

#include "shared/view.hlsli"
#include "terrain/stream/world_data.hpp"

namespace talus {

/// In patches.
inline constexpr int half_tile = shader::tile_patches / 2;

inline shader::TileFrame frame_of(TileKey key) {
    return {.origin = key.position * (shader::tile_cells << key.level), .level = key.level};
}

inline shader::Box tile_box(const WorldData& world, const shader::ViewGeometry& geometry, TileKey key) {
    const TileSummary& summary = world.summary(key);
    return shader::box_from_eye(geometry, frame_of(key), {0, 0}, glm::ivec2(shader::tile_cells), summary.low,
                                summary.high);
}

/// For any rectangle of level 0's samples, from the few tiles that cover it.
inline shader::Box samples_box(const WorldData& world, const shader::ViewGeometry& geometry, glm::ivec2 first,
                               glm::ivec2 last) {
    int level = 0;
    while (std::max(last.x - first.x, last.y - first.y) > shader::tile_cells << level) ++level;
    level = std::min(level, world.layout().base_level());
    TileSummary heights;
    for (const glm::ivec2 corner : {first, {last.x - 1, first.y}, {first.x, last.y - 1}, last - 1}) {
        const TileSummary& tile = world.summary(
            {level, (glm::min(corner, geometry.last_sample - 1) >> level) / shader::tile_cells});
        heights.low = std::min(heights.low, tile.low);
        heights.high = std::max(heights.high, tile.high);
    }
    return {shader::box_from_eye(geometry, {.origin = first}, {0, 0}, {0, 0}, heights.low, heights.high).low,
            shader::box_from_eye(geometry, {.origin = last}, {0, 0}, {0, 0}, heights.low, heights.high).high};
}

/// And those that may hang from it.
inline shader::Box with_rims(const shader::ViewGeometry& geometry, shader::Box box) {
    if (geometry.rim_sides != 0)
        box.low.y -= glm::length(shader::furthest_in(box)) * geometry.rim_depth_per_m;
    return box;
}

/// Holds the triangles drawn over a tile, which may be those of a coarser patch, and `stray_m` from the
/// surface.
inline shader::Box drawn_box(const WorldData& world, const shader::ViewGeometry& geometry, shader::Box tile,
                             float stray_m) {
    const TileSummary& all = world.summary(world.layout().root());
    tile.low.y =
        std::max(tile.low.y - stray_m, shader::height_from_eye(geometry, all.low, 0) + geometry.rise_m.x);
    tile.high.y =
        std::min(tile.high.y + stray_m, shader::height_from_eye(geometry, all.high, 0) + geometry.rise_m.y);
    return tile;
}

/// Whether shading may read something of a box within a distance. `stray_per_m` bounds the mesh's distance
/// from the surface, for each metre from the eye.
inline bool is_seen_within(const WorldData& world, const shader::ViewGeometry& geometry,
                           const shader::Box& own, float stray_per_m, float within_m) {
    const shader::Box box = drawn_box(
        world, geometry, own, stray_per_m * std::min(glm::length(shader::furthest_in(own)), within_m));
    return shader::box_distance(geometry, box) < within_m && shader::in_frustum(geometry, box);
}

}  // namespace talus
