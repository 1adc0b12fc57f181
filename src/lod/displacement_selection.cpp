#include "lod/displacement_selection.hpp"

#include <bit>

#include "lod/tile_boxes.hpp"
#include "shared/split_rule.hlsli"

namespace talus {
namespace {

/// Calls `visit` with the first point of each displacement tile within some rings of the eye's.
void for_each_around(const WorldData& world, const shader::ViewGeometry& geometry, int rings,
                     const auto& visit) {
    const int halvings = -geometry.displacement_level;
    const glm::ivec2 centre =
        ((geometry.eye_cell << halvings) + (geometry.eye_fine >> (shader::fine_bits - halvings))) /
        shader::tile_cells;
    const glm::ivec2 first = glm::max(centre - rings, 0);
    const glm::ivec2 last = glm::min(centre + rings, world.appearance().displacement_tiles() - 1);
    for (int z = first.y; z <= last.y; ++z)
        for (int x = first.x; x <= last.x; ++x) visit(glm::ivec2(x, z) * shader::tile_cells);
}

/// With the patches beside it, since what is stitched to one of the tiles' own patches counts among their
/// errors.
shader::Box box_around(const WorldData& world, const shader::ViewGeometry& geometry, GridRect tiles) {
    constexpr int widest_patch = shader::patch_cells << (shader::displacement_error_levels - 1);
    const int halvings = -geometry.displacement_level;
    const GridRect cells =
        tiles.within(world.appearance().displacement_tiles()).scaled(shader::tile_cells).grown(widest_patch);
    const GridRect samples = cells.squares(1 << halvings);
    return with_rims(geometry, samples_box(world, geometry, samples.first, samples.end));
}

}  // namespace

DisplacementReach::DisplacementReach(const shader::ViewGeometry& geometry) {
    const float whole_error_at_m = shader::greatest_rise_m(geometry) * geometry.split_distance_per_m;
    least_m = 1.2f * whole_error_at_m * (geometry.rim_sides != 0 ? geometry.rim_error_scale : 1);
    wanted_m = std::max(1.6f * whole_error_at_m, least_m);
}

void set_displacement_fade(shader::ViewGeometry& geometry, float held_m) {
    const DisplacementReach reach(geometry);
    const float end_m = std::clamp(held_m, reach.least_m, reach.wanted_m);
    // The fade starts at about 0.7 of that.
    geometry.fade_end_m2 = std::max(end_m * end_m, 1e-12f);
    geometry.fade_per_m2 = 2 / geometry.fade_end_m2;
}

void DisplacementSelection::select(const WorldData& world, const shader::ViewGeometry& geometry,
                                   float reach_m, int most_tiles) {
    const glm::ivec2 tile_count = world.appearance().displacement_tiles();
    const auto is_further = [](const Square& a, const Square& b) { return a.distance_m > b.distance_m; };
    const auto consider = [&](glm::ivec2 first, int size_log2) {
        if (first.x >= tile_count.x || first.y >= tile_count.y) return;
        const shader::Box box = box_around(world, geometry, {first, first + (1 << size_log2)});
        const float distance_m = glm::length(shader::nearest_in(box));
        if (distance_m >= reach_m || !shader::in_frustum(geometry, box)) return;
        pending_.push_back({distance_m, first, size_log2});
        std::ranges::push_heap(pending_, is_further);
    };
    pending_.reserve(shader::max_displacement_tiles);
    tiles_.reserve(shader::max_displacement_tiles);
    distances_m_.reserve(shader::max_displacement_tiles);
    pending_.clear();
    tiles_.clear();
    distances_m_.clear();
    consider({0, 0}, std::bit_width(static_cast<unsigned>(std::max(tile_count.x, tile_count.y))));
    while (!pending_.empty() && std::ssize(tiles_) < most_tiles) {
        std::ranges::pop_heap(pending_, is_further);
        const auto [distance_m, first, size_log2] = pending_.back();
        pending_.pop_back();
        if (size_log2 == 0) {
            tiles_.push_back(world.appearance().displacement_tile(first * shader::tile_cells));
            distances_m_.push_back(distance_m);
            continue;
        }
        for (int quadrant = 0; quadrant < 4; ++quadrant)
            consider(first + (glm::ivec2(quadrant & 1, quadrant >> 1) << (size_log2 - 1)), size_log2 - 1);
    }
    complete_m_ = pending_.empty() ? INFINITY : pending_.front().distance_m;
}

float DisplacementSelection::held_m(const TileProvider& provider) const {
    float held_m = complete_m_;
    for (std::size_t index = 0; index < tiles_.size(); ++index)
        if (!provider.has({tiles_[index], TileKind::displacement}))
            held_m = std::min(held_m, distances_m_[index]);
    return held_m;
}

float select_casting_displacement(const TileProvider& provider, const shader::ViewGeometry& geometry,
                                  float reach_m, std::vector<int>& tiles) {
    constexpr int most_rings = 2;
    const AppearanceData& appearance = provider.world().appearance();
    const glm::vec2 tile_m = appearance.info().detail_spacing_m * double{shader::tile_cells};
    const float ring_m = std::min(tile_m.x, tile_m.y);
    const std::size_t room =
        provider.capacity(TileKind::displacement) - provider.admitted(TileKind::displacement).size();
    tiles.reserve(shader::max_displacement_tiles);
    for (auto rings = static_cast<int>(std::min<float>(std::ceil(reach_m / ring_m), most_rings)); rings > 0;
         --rings) {
        tiles.clear();
        for_each_around(provider.world(), geometry, rings, [&](glm::ivec2 point) {
            if (!provider.has({appearance.displacement_tile(point), TileKind::displacement}))
                tiles.push_back(appearance.displacement_tile(point));
        });
        if (tiles.size() <= room) return std::min(reach_m, static_cast<float>(rings) * ring_m);
    }
    tiles.clear();
    return 0;
}

void fill_displacement_table(std::span<const int> tiles, std::vector<shader::DisplacementEntry>& table) {
    table.assign(shader::displacement_table_size, {-1, shader::no_tile});
    for (const int tile : tiles) {
        shader::uint index = shader::displacement_hash(tile);
        while (table[index].tile >= 0) index = (index + 1) % shader::displacement_table_size;
        table[index] = {tile, static_cast<shader::uint>(tile)};
    }
}

}  // namespace talus
