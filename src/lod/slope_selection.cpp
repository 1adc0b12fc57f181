#include "lod/slope_selection.hpp"

#include <cmath>

#include "lod/tile_boxes.hpp"

namespace talus {

void SlopeSelection::select(const WorldData& world, int max_tiles, float stray_per_m,
                            gpu::ViewConstants& constants) {
    keys_.reserve(max_tiles + 4);
    tiles_.reserve(max_tiles);
    while (!try_select(world, max_tiles, stray_per_m, constants))
        constants.shading.slope_texels_per_m *= 1.25f;
    tiles_.clear();
    for (const TileKey key : keys_) tiles_.push_back(world.layout().index(key));
}

bool SlopeSelection::try_select(const WorldData& world, int max_tiles, float stray_per_m,
                                const gpu::ViewConstants& constants) {
    const gpu::ViewGeometry& geometry = constants.geometry;
    const float finest_within_m = 1.01f * std::exp2(gpu::slope_fade) / constants.shading.slope_texels_per_m;
    keys_.assign(1, world.layout().root());
    for (std::size_t next = 0; next < keys_.size() && keys_[next].level > 0; ++next) {
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const TileKey key = keys_[next].child(quadrant);
            if (!world.layout().contains(key)) continue;
            const gpu::Box own = tile_box(world, geometry, key);
            const float within_m = finest_within_m * static_cast<float>(1 << key.level);
            const gpu::Box box =
                drawn_box(world, geometry, own,
                          stray_per_m * std::min(glm::length(glm::max(-own.low, own.high)), within_m));
            if (gpu::box_distance(geometry, box) < within_m && gpu::in_frustum(geometry, box))
                keys_.push_back(key);
        }
        if (std::ssize(keys_) > max_tiles) return false;
    }
    return true;
}

}  // namespace talus
