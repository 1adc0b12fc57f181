// What a selection does about tiles that have not arrived.
#include "lod/tile_selection.hpp"
#include "shared/surface.hlsli"

namespace talus {
namespace {

/// The most that the mesh can be at a place in a cell, in height steps. Only along the tile's edge can it be
/// stitched: elsewhere its neighbours want to split, as it does.
double highest_drawn(const SampleTile& samples, glm::ivec2 cell, glm::dvec2 within) {
    if (glm::clamp(cell, 1, shader::tile_cells - 2) != cell) {
        int top = -max_code;
        for (int corner = 0; corner < 9; ++corner)
            top = std::max(top, samples((cell.x & ~1) + corner % 3, (cell.y & ~1) + corner / 3));
        return top;
    }
    const glm::dvec4 corners = shader::cell_corners(samples, cell);
    const double plane =
        corners[0] + (corners[1] - corners[0]) * within.x + (corners[2] - corners[0]) * within.y;
    const double twist = corners[0] - corners[1] - corners[2] + corners[3];
    // On one diagonal or the other.
    return plane +
           std::max(twist * std::min(within.x, within.y), twist * std::max(within.x + within.y - 1, 0.0));
}

}  // namespace

bool TileSelection::fall_back_to_parents(const TileProvider& provider) {
    // Levels come in order, so the decisions on a tile's parent and on the parent's neighbours are in.
    const auto is_kept = [&](int tile) { return tile < 0 || nodes_[tile].kept_as >= 0; };
    int kept_count = 1;
    for (std::size_t index = 1; index < tiles_.size(); ++index) {
        const shader::ViewTile& tile = tiles_[index];
        shader::ViewTile& parent = tiles_[tile.parent];
        const shader::uint quadrant = tile.quadrants & 3;
        const bool keeps = provider.has({static_cast<int>(tile.slot)}) &&
                           is_kept(static_cast<int>(tile.parent)) &&
                           is_kept(parent.neighbours[(quadrant & 1) == 0 ? 0 : 2]) &&
                           is_kept(parent.neighbours[(quadrant & 2) == 0 ? 1 : 3]);
        nodes_[index].kept_as = keeps ? kept_count++ : -1;
        if (keeps) continue;
        parent.quadrants &= ~(16U << quadrant);
        nodes_[tile.parent].missing_children |= 1U << quadrant;
    }
    if (std::cmp_equal(kept_count, tiles_.size())) return false;

    for (std::size_t index = 1; index < tiles_.size(); ++index) {
        if (nodes_[index].kept_as < 0) continue;
        shader::ViewTile& tile = tiles_[nodes_[index].kept_as] = tiles_[index];
        tile.parent = nodes_[tile.parent].kept_as;
        for (int side = 0; side < 4; ++side)
            if (tile.neighbours[side] >= 0) tile.neighbours[side] = nodes_[tile.neighbours[side]].kept_as;
    }
    tiles_.resize(kept_count);
    return true;
}

double TileSelection::depth_in_coarse_ground_m(TileProvider& provider, glm::dvec3 eye_m) const {
    const WorldData& world = provider.world();
    const GridShape& shape = world.info().shape;
    const glm::dvec2 position_m(eye_m.x, eye_m.z);
    if (glm::clamp(position_m, glm::dvec2(0), shape.extent_m()) != position_m) return 0;

    for (int index = 0, level = nodes_[0].stored.level; index >= 0 && level >= 0; --level) {
        const Node& node = nodes_[index];
        const glm::ivec2 cell = world.cell_at(position_m, level) % shader::tile_cells;
        const int quadrant = cell.x / (shader::tile_cells / 2) + 2 * (cell.y / (shader::tile_cells / 2));
        index = node.children[quadrant];
        if ((node.missing_children >> quadrant & 1) == 0) continue;

        const HeightTile& tile = *provider.look(node.stored);
        if (eye_m.y < world.height_m(tile.block(cell / shader::patch_cells, 0).low))
            return 0;  // Truly underground.
        const double clearance_m = std::min(std::min(shape.spacing_m.x, shape.spacing_m.y) / 16, 0.25);
        const double top_m =
            world.height_m(highest_drawn(tile.samples, cell, world.within_cell(position_m, level)));
        return std::max(top_m + clearance_m - eye_m.y, 0.0);
    }
    return 0;
}

}  // namespace talus
