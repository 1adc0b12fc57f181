#include "lod/reference_selection.hpp"

#include "lod/tile_boxes.hpp"

namespace talus {

void ReferenceSelection::select(const WorldData& world, const shader::ViewConstants& constants, int max_tiles,
                                std::vector<int>& stored_tiles) {
    const shader::ViewGeometry& geometry = constants.geometry;
    const TileLayout& layout = world.layout();
    pages_.assign(layout.tile_count(), shader::no_tile);
    for (const int tile : stored_tiles) pages_[tile] = tile;

    const float tolerance_per_m = constants.shading.pixel_error * constants.shading.metres_per_pixel / 32;
    keys_.assign(1, layout.root());
    for (std::size_t next = 0; next < keys_.size(); ++next) {
        const TileKey key = keys_[next];
        const shader::Box box = drawn_box(world, geometry, tile_box(world, geometry, key), INFINITY);
        if (!shader::in_frustum(geometry, box)) continue;
        if (const int index = layout.index(key); pages_[index] == shader::no_tile) {
            if (std::ssize(stored_tiles) >= max_tiles) return;
            stored_tiles.push_back(index);
            pages_[index] = index;
        }
        const float error_m = static_cast<float>(world.summary(key).error) * geometry.step_m;
        if (key.level == 0 || error_m <= tolerance_per_m * shader::box_distance(geometry, box)) continue;
        for (int quadrant = 0; quadrant < 4; ++quadrant)
            if (layout.contains(key.child(quadrant))) keys_.push_back(key.child(quadrant));
    }
}

}  // namespace talus
