#include "lod/pool_sizes.hpp"

namespace talus {

PoolSizes size_pools(const WorldData& world, std::size_t memory_bytes, int most_slots, bool is_marked) {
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
    const glm::ivec2 relief_tiles = appearance.relief_tiles();
    sizes.relief = slots(0.25 * spare_bytes / page_bytes, 1,
                         std::min(relief_tiles.x * relief_tiles.y, gpu::max_relief_tiles));
    const int mark_sheets = is_marked ? appearance.mark_plane_count() : 0;
    const double page_share = (appearance.sheets().size() > 1 ? 0.4 : 0.12) + (is_marked ? 0.1 : 0);
    sizes.pages = slots(page_share * spare_bytes / page_bytes,
                        static_cast<int>(appearance.sheets().size()) + mark_sheets,
                        appearance.marks(mark_sheets).first_page);
    sizes.tiles =
        slots((static_cast<double>(memory_bytes) - (sizes.relief + sizes.pages) * page_bytes) / tile_bytes,
              world.layout().base_tile_count(), world.layout().tile_count());
    return sizes;
}

}  // namespace talus
