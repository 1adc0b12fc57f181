#include "lod/slope_selection.hpp"

#include <cmath>

namespace talus {

void SlopeSelection::select(const WorldData& world, int max_tiles, gpu::ViewConstants& constants) {
    keys_.reserve(max_tiles + 4);
    tiles_.reserve(max_tiles);
    while (!try_select(world, max_tiles, constants)) constants.shading.slope_texels_per_m *= 1.25f;
    tiles_.clear();
    for (const TileKey key : keys_) tiles_.push_back(world.layout().index(key));
}

bool SlopeSelection::try_select(const WorldData& world, int max_tiles, const gpu::ViewConstants& constants) {
    const gpu::ViewGeometry& geometry = constants.geometry;
    const float finest_within_m = 1.01f * std::exp2(gpu::slope_fade) / constants.shading.slope_texels_per_m;
    keys_.assign(1, world.layout().root());
    for (std::size_t next = 0; next < keys_.size() && keys_[next].level > 0; ++next) {
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const TileKey key = keys_[next].child(quadrant);
            if (!world.layout().contains(key)) continue;
            // The triangles of a coarser patch can stray from a tile's own bounds, by up to the pixel error.
            const TileSummary& summary = world.summary(key);
            const gpu::TileFrame frame{.origin = key.position * (gpu::tile_cells << key.level),
                                       .level = key.level};
            gpu::Box box = gpu::box_from_eye(geometry, frame, {0, 0}, glm::ivec2(gpu::tile_cells),
                                             summary.low, summary.high);
            const float within_m = finest_within_m * static_cast<float>(1 << key.level);
            const float stray_m =
                std::min(glm::length(glm::max(-box.low, box.high)), within_m) / geometry.split_distance_per_m;
            box.low.y -= stray_m;
            box.high.y += stray_m;
            if (gpu::box_distance(geometry, box) < within_m && gpu::in_frustum(geometry, box))
                keys_.push_back(key);
        }
        if (std::ssize(keys_) > max_tiles) return false;
    }
    return true;
}

}  // namespace talus
