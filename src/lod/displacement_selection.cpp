#include "lod/displacement_selection.hpp"

#include "lod/tile_boxes.hpp"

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

}  // namespace

int displacement_tile_of(const WorldData& world, const shader::ViewTile& tile) {
    return world.appearance().displacement_tile((tile.origin << -tile.level) +
                                                (tile.first_fine >> (shader::fine_bits + tile.level)));
}

void select_displacement_by_distance(const TileProvider& provider, const shader::ViewConstants& constants,
                                     std::vector<int>& tiles) {
    const WorldData& world = provider.world();
    const shader::ViewGeometry& geometry = constants.geometry;
    const int halvings = -geometry.displacement_level;
    const int rings = static_cast<int>(std::sqrt(provider.capacity(TileKind::displacement)) - 1) / 2;
    tiles.reserve(shader::max_displacement_tiles);
    tiles.clear();
    for_each_around(world, geometry, rings, [&](glm::ivec2 point) {
        const shader::Box box = samples_box(world, geometry, point >> halvings,
                                            ((point + shader::tile_cells - 1) >> halvings) + 1);
        if (is_seen_within(world, geometry, box, INFINITY, displacement_reach_m(geometry, constants.shading)))
            tiles.push_back(world.appearance().displacement_tile(point));
    });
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
