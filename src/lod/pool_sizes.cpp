#include "lod/pool_sizes.hpp"

namespace talus {

PoolSizes size_pools(const WorldData& world, std::size_t memory_bytes, int most_slots, bool has_decals) {
    // Drivers pad an image's rows and columns, by up to about this much for a tile's odd size.
    constexpr double padding = 1.5;
    constexpr double tile_bytes =
        padding * (sizeof(HeightTile) - sizeof(HeightTile::filled) + sizeof(SlopeTile));
    constexpr double page_bytes = padding * sizeof(Page);
    const AppearanceData& appearance = world.appearance();
    const double spare_bytes =
        static_cast<double>(memory_bytes) - world.layout().base_tile_count() * tile_bytes;
    const auto slots = [&](double affordable, int least, int useful) {
        const int most = std::min(useful, most_slots);
        return static_cast<int>(std::min<double>(std::max<double>(affordable, least), most));
    };
    PoolSizes sizes;
    const glm::ivec2 displacement_tiles = appearance.displacement_tiles();
    sizes.displacement =
        slots(0.25 * spare_bytes / page_bytes, 1,
              std::min(displacement_tiles.x * displacement_tiles.y, shader::max_displacement_tiles));
    const int decal_planes_used = has_decals ? appearance.decal_plane_count() : 0;
    const double page_share =
        (appearance.virtual_textures().size() > 1 ? 0.4 : 0.12) + (has_decals ? 0.1 : 0);
    sizes.pages = slots(page_share * spare_bytes / page_bytes,
                        static_cast<int>(appearance.virtual_textures().size()) + decal_planes_used,
                        appearance.decals(decal_planes_used).first_page);
    sizes.tiles = slots(
        (static_cast<double>(memory_bytes) - (sizes.displacement + sizes.pages) * page_bytes) / tile_bytes,
        world.layout().base_tile_count(), world.layout().tile_count());
    return sizes;
}

}  // namespace talus
