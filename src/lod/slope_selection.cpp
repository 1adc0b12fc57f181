#include "lod/slope_selection.hpp"

#include "lod/tile_boxes.hpp"

namespace talus {

void SlopeSelection::select(const WorldData& world, const shader::ViewGeometry& geometry, int max_tiles,
                            float stray_per_m, float& texels_per_m) {
    const auto is_seen = [&](TileKey key, float within_m) {
        return is_seen_within(world, geometry, tile_box(world, geometry, key), stray_per_m, within_m);
    };
    while (
        !walk_by_texel_size(world.layout(), world.layout().root(), max_tiles, texels_per_m, is_seen, keys_))
        texels_per_m *= 1.25f;
    tiles_.reserve(max_tiles);
    tiles_.clear();
    for (const TileKey key : keys_) tiles_.push_back(world.layout().index(key));
}

}  // namespace talus
