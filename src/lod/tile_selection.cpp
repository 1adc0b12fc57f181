#include "lod/tile_selection.hpp"

#include <numeric>

#include "lod/displacement_selection.hpp"
#include "lod/tile_boxes.hpp"
#include "shared/split_rule.hlsli"

namespace talus {
namespace {

/// A quadrant of a tile at this level is one stored patch. Further down, the samples say more than records.
constexpr int one_record_level = -4;

glm::ivec2 quadrant_corner(int quadrant) {
    return {quadrant & 1, quadrant >> 1};
}

shader::PatchFacts facts_of(const TileSummary& tile, int level) {
    return shader::stored_facts({tile.low, tile.high, tile.parent_reach_low, tile.parent_reach_high,
                                 tile.parent_error, tile.parent_error},
                                level);
}

/// The worst facts among the patches in one quadrant of a tile at level 0 or below, as far as records tell.
shader::PatchFacts recorded_facts(const HeightTile& stored, const shader::TileFrame& frame,
                                  glm::ivec2 first) {
    const glm::ivec2 patch =
        (shader::fine_of(frame, first * shader::patch_cells) >> shader::fine_bits) / shader::patch_cells;
    return shader::stored_facts(stored.block(patch, std::max(frame.level - one_record_level, 0)),
                                frame.level);
}

bool block_in_view(const shader::ViewGeometry& geometry, const shader::TileFrame& frame, glm::ivec2 first,
                   const shader::PatchFacts& facts) {
    // A vertex just out of view is morphed by the patches beyond it, and its triangles may be in view.
    const shader::Box box = geometry.lead > 0
                                ? shader::reach_box(geometry, frame, first, first + half_tile, facts)
                                : shader::own_box(geometry, frame, first, first + half_tile, facts);
    return shader::in_frustum(geometry, with_rims(geometry, box));
}

/// What a quadrant may need. Out of view, patches still split, so that those in view do not stitch to them.
enum class Need : std::uint8_t { nothing, splits_out_of_view, finer_tile };

Need recorded_need(const shader::ViewGeometry& geometry, const shader::TileFrame& frame, glm::ivec2 first,
                   const shader::PatchFacts& facts) {
    if (!shader::too_coarse(geometry, frame, first, first + half_tile, facts)) return Need::nothing;
    return block_in_view(geometry, frame, first, facts) ? Need::finer_tile : Need::splits_out_of_view;
}

/// Surveys are most of the CPU's work near the eye, so the wider one is left until nothing else decides.
Need surveyed_need(const shader::ViewGeometry& geometry, const shader::TileFrame& frame, glm::ivec2 first,
                   const shader::PatchFacts& recorded, const SampleTile& samples) {
    if (!block_in_view(geometry, frame, first, recorded)) return Need::splits_out_of_view;
    const glm::ivec2 end = first + half_tile;
    const shader::Survey own = shader::survey_patches(samples, frame, first, end);
    const shader::PatchFacts at_least = shader::surveyed_facts(own, own, frame.level);
    const bool in_view = block_in_view(geometry, frame, first, at_least);
    if (!in_view && geometry.lead == 0) return Need::splits_out_of_view;
    if (in_view && shader::too_coarse(geometry, frame, first, end, at_least)) return Need::finer_tile;
    const shader::Survey reach = shader::survey_patches(samples, frame, first - 1, end + 1);
    return recorded_need(geometry, frame, first, shader::surveyed_facts(own, reach, frame.level));
}

shader::ViewTile child_of(const shader::ViewTile& parent, int parent_index, int quadrant) {
    shader::ViewTile child{.neighbours = glm::ivec4(-1),
                           .origin = parent.origin,
                           .first_fine = parent.first_fine,
                           .level = parent.level - 1,
                           .parent = static_cast<shader::uint>(parent_index),
                           .quadrants = static_cast<shader::uint>(quadrant)};
    const glm::ivec2 fine =
        shader::fine_of(shader::frame_of(parent), quadrant_corner(quadrant) * (shader::tile_cells / 2));
    if (child.level >= 0) {
        child.origin = shader::sample_of(shader::frame_of(parent), fine);
    } else {
        child.first_fine = fine;
    }
    return child;
}

}  // namespace

void list_stored_tiles(const TileLayout& layout, std::span<const shader::ViewTile> tiles,
                       std::vector<int>& stored_tiles) {
    stored_tiles.resize(layout.base_tile_count());
    std::iota(stored_tiles.begin(), stored_tiles.end(), layout.first_base_tile());
    for (const shader::ViewTile& tile : tiles) stored_tiles.push_back(static_cast<int>(tile.slot));
    std::ranges::sort(stored_tiles, std::greater());
    stored_tiles.erase(std::ranges::unique(stored_tiles).begin(), stored_tiles.end());
}

double TileSelection::select(const WorldData& world, TileProvider* provider, const Camera& camera,
                             double pixel_error, TileLimits limits, shader::ViewGeometry& geometry) {
    // A walk stops within four tiles of a limit.
    tiles_.reserve(limits.view_tiles + 4);
    nodes_.reserve(limits.view_tiles + 4);
    stored_tiles_.reserve(limits.view_tiles + 4 + shader::max_levels);
    while (true) {
        set_pixel_error(geometry, camera, pixel_error);
        set_displacement_fade(geometry, limits.displacement_held_m);
        shader::ViewGeometry cautious = geometry;
        cautious.split_distance_per_m *= 1.001f;  // The GPU may round the other way.
        if (try_select(world, provider, cautious, limits)) break;
        pixel_error *= 1.25;
    }
    link_neighbours();
    return pixel_error;
}

bool TileSelection::try_select(const WorldData& world, TileProvider* provider,
                               const shader::ViewGeometry& geometry, TileLimits limits) {
    const TileKey root = world.layout().root();
    tiles_.assign(1, {.neighbours = glm::ivec4(-1),
                      .level = root.level,
                      .slot = static_cast<shader::uint>(world.layout().index(root)),
                      .parent = shader::no_tile});
    nodes_.assign(1, {root});
    list_stored_tiles(world.layout(), {}, stored_tiles_);
    for (int tile = 0; std::cmp_less(tile, tiles_.size()); ++tile) {
        add_children(world, provider, geometry, tile);
        if (std::ssize(tiles_) > limits.view_tiles || std::ssize(stored_tiles_) > limits.stored_tiles)
            return false;
    }
    return true;
}

void TileSelection::add_children(const WorldData& world, TileProvider* provider,
                                 const shader::ViewGeometry& geometry, int parent) {
    const shader::TileFrame frame = shader::frame_of(tiles_[parent]);
    const TileKey stored = nodes_[parent].stored;
    if (frame.level == shader::min_level) return;

    if (frame.level <= 0) {
        // Most tiles from level 0 down are fine enough throughout, which the summary shows without a read.
        TileSummary summary = world.summary(stored);
        summary.parent_error = summary.error;
        if (!shader::too_coarse(geometry, frame, {0, 0}, glm::ivec2(shader::tile_patches),
                                facts_of(summary, frame.level)))
            return;
        if (frame.level == 0 && provider) nodes_[parent].finest = provider->look(stored);
        if (!nodes_[parent].finest) return;
    }
    const HeightTile* finest = nodes_[parent].finest;

    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const glm::ivec2 first = quadrant_corner(quadrant) * half_tile;
        if (!shader::on_map(geometry, frame, first)) continue;
        const TileKey child_stored = finest ? stored : stored.child(quadrant);
        const shader::PatchFacts facts = finest ? recorded_facts(*finest, frame, first)
                                                : facts_of(world.summary(child_stored), frame.level);
        const Need need = frame.level < one_record_level
                              ? surveyed_need(geometry, frame, first, facts, finest->samples)
                              : recorded_need(geometry, frame, first, facts);
        if (need != Need::nothing) tiles_[parent].quadrants |= 16U << quadrant;
        if (need != Need::finer_tile) continue;

        nodes_[parent].children[quadrant] = static_cast<int>(tiles_.size());
        const int stored_index = world.layout().index(child_stored);
        tiles_.push_back(child_of(tiles_[parent], parent, quadrant));
        tiles_.back().slot = stored_index;
        nodes_.push_back({child_stored, finest});
        if (!finest && stored_index < world.layout().first_base_tile()) stored_tiles_.push_back(stored_index);
    }
}

void TileSelection::link_neighbours() {
    for (shader::ViewTile& tile : std::span(tiles_).subspan(1)) {
        const int quadrant = static_cast<int>(tile.quadrants & 3);
        for (int side = 0; side < 4; ++side) {
            const int axis_bit = 1 << (side % 2);
            const bool leaves_parent = ((quadrant & axis_bit) != 0) == (side >= 2);
            const int holder =
                leaves_parent ? tiles_[tile.parent].neighbours[side] : static_cast<int>(tile.parent);
            if (holder >= 0) tile.neighbours[side] = nodes_[holder].children[quadrant ^ axis_bit];
        }
    }
}

}  // namespace talus
