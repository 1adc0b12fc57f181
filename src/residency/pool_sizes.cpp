#include "residency/pool_sizes.hpp"

namespace talus {

PoolSizes size_pools(const TileSource& world, std::size_t memory_bytes, int most_slots, bool has_decals) {
    // Drivers pad an image's rows and columns, by up to about this much for a tile's odd size. Stacked
    // tiles take less, but count alike, since the cache's room for them goes by the same measure.
    constexpr double padding = 1.5;
    const auto slot_bytes = [](TileKind kind) {
        return padding * static_cast<double>(pool_info(kind).slot_bytes);
    };
    const auto slots = [&](double affordable, int least, int useful) {
        const int most = std::min(useful, most_slots);
        return static_cast<int>(std::min<double>(std::max<double>(affordable, least), most));
    };
    double terrain_slot_bytes = 0;
    for (const TileKind kind : pooled_kinds)
        if (pool_info(kind).follows_terrain) terrain_slot_bytes += slot_bytes(kind);

    const TileLayout& layout = world.layout();
    auto left_bytes = static_cast<double>(memory_bytes);
    const double spare_bytes = left_bytes - layout.base_tile_count() * terrain_slot_bytes;
    PoolSizes sizes;
    for (const TileKind kind : pooled_kinds) {
        if (pool_info(kind).follows_terrain) continue;
        const PoolDemand demand = info_of(kind).producer->demand(world, has_decals);
        sizes.own[static_cast<int>(kind)] = slots(demand.memory_fraction * spare_bytes / slot_bytes(kind),
                                                  demand.least_slots, demand.most_slots);
        left_bytes -= sizes.of(kind) * slot_bytes(kind);
    }
    sizes.terrain = slots(left_bytes / terrain_slot_bytes, layout.base_tile_count(), layout.tile_count());
    return sizes;
}

}  // namespace talus
