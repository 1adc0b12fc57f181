#pragma once

// The one table of the kinds of tile. The store, the residency, the transfers and the GPU's pools all read
// it. A new kind takes its name and type in `tile_id.hpp`, a producer, and a row here.

#include <algorithm>
#include <array>
#include <optional>

#include "shared/pages.hlsli"
#include "terrain/stream/tile_producer.hpp"

namespace talus {

/// Each takes four bytes.
enum class TexelFormat : std::uint8_t { r32_sint, r32_float, rg16_float, rgba8_unorm };

/// The buffers beside the pools.
enum class TileTable : std::uint8_t { records, displacement_errors, holes, pages };

struct TileTableInfo {
    const char* name;           ///< Of the shaders' resource.
    std::size_t element_bytes;  ///< As shaders index it.
    std::size_t slot_bytes;     ///< For each slot of its pool. The page table has an element for each tile.
    std::optional<std::uint32_t> fill;  ///< The word that it must start filled with.
};

inline constexpr std::array tile_tables{
    TileTableInfo{"record_pool", sizeof(shader::PatchRecord), sizeof(HeightTile::patches), std::nullopt},
    TileTableInfo{"displacement_errors", sizeof(shader::DisplacementError), sizeof(DisplacementTile::errors),
                  std::nullopt},
    TileTableInfo{"hole_pool", sizeof(shader::uint), sizeof(HoleCells), std::nullopt},
    TileTableInfo{"page_table", sizeof(shader::uint), 0, shader::no_tile}};
inline constexpr int tile_table_count = std::ssize(tile_tables);

/// An array of textures on the GPU, with a layer for each slot or each stack of them.
struct TilePoolInfo {
    const char* name = nullptr;  ///< Of the shaders' resource. Null for a kind that has no pool.
    int side_texels = 0;
    int stacked_tiles = 1;  ///< In a layer, one below the other.
    TexelFormat format{};
    const void* (*texels)(const TileData&) = nullptr;
    /// The table that has the rest of the tile, by slot.
    std::optional<TileTable> table;
    const void* (*table_data)(const TileData&) = nullptr;
    std::size_t slot_bytes = 0;  ///< What a slot counts for in the budget.
    /// Its place among the parts of the page table, if shaders find its slots there.
    std::optional<int> page_table_part;
    /// It has a tile for each of the world's. Such pools are equally large, share the memory that the others
    /// leave, and always hold the world's base.
    bool follows_terrain = false;
    bool shapes_ground = false;  ///< The error bound rests on it.
};

struct TileKindInfo {
    const TileProducer* producer;
    bool is_cached_as_input = true;  ///< False if few would want it again once another is made from it.
    TilePoolInfo pool;
};

template <class Tile, auto Member>
const void* part_of(const TileData& tile) {
    return &(std::get<Tile>(tile).*Member);
}

extern const TileProducer height_producer, displacement_producer, slope_producer, page_producer,
    smoothed_producer;

/// By `TileKind`.
inline constexpr std::array<TileKindInfo, std::variant_size_v<TileData>> tile_kinds{{
    {.producer = &height_producer,
     .pool = {.name = "height_pool",
              .side_texels = shader::tile_samples,
              .stacked_tiles = shader::stacked_tiles,
              .format = TexelFormat::r32_sint,
              .texels = part_of<HeightTile, &HeightTile::samples>,
              .table = TileTable::records,
              .table_data = part_of<HeightTile, &HeightTile::patches>,
              .slot_bytes = sizeof(HeightTile) - sizeof(HeightTile::filled),
              .page_table_part = 1,
              .follows_terrain = true,
              .shapes_ground = true}},
    {.producer = &displacement_producer,
     .pool = {.name = "displacement_pool",
              .side_texels = shader::page_texels,
              .stacked_tiles = shader::stacked_tiles,
              .format = TexelFormat::r32_float,
              .texels = part_of<DisplacementTile, &DisplacementTile::rise_m>,
              .table = TileTable::displacement_errors,
              .table_data = part_of<DisplacementTile, &DisplacementTile::errors>,
              .slot_bytes = sizeof(DisplacementTile),
              .shapes_ground = true}},
    {.producer = &slope_producer,
     .pool = {.name = "slope_pool",
              .side_texels = shader::tile_slopes,
              .format = TexelFormat::rg16_float,
              .texels = part_of<SlopeTile, &SlopeTile::slopes>,
              .table = TileTable::holes,
              .table_data = part_of<SlopeTile, &SlopeTile::holes>,
              .slot_bytes = sizeof(SlopeTile),
              .page_table_part = 0,
              .follows_terrain = true}},
    {.producer = &page_producer,
     .pool = {.name = "page_pool",
              .side_texels = shader::page_texels,
              .format = TexelFormat::rgba8_unorm,
              .texels = part_of<Page, &Page::texels>,
              .slot_bytes = sizeof(Page),
              .page_table_part = 2}},
    {.producer = &smoothed_producer, .is_cached_as_input = false},
}};

constexpr const TileKindInfo& info_of(TileKind kind) {
    return tile_kinds[static_cast<int>(kind)];
}
constexpr const TilePoolInfo& pool_info(TileKind kind) {
    return info_of(kind).pool;
}
constexpr const TileTableInfo& table_info(TileTable table) {
    return tile_tables[static_cast<int>(table)];
}
inline const TileProducer& producer_of(TileId id) {
    return *info_of(id.kind).producer;
}

inline constexpr int pooled_kind_count = static_cast<int>(
    std::ranges::count_if(tile_kinds, [](const TileKindInfo& kind) { return kind.pool.side_texels > 0; }));

/// The kinds that have a pool, whose values run from 0.
inline constexpr auto pooled_kinds = [] {
    std::array<TileKind, pooled_kind_count> kinds{};
    for (int index = 0; index < pooled_kind_count; ++index) kinds[index] = static_cast<TileKind>(index);
    return kinds;
}();
static_assert(std::ranges::all_of(pooled_kinds,
                                  [](TileKind kind) { return pool_info(kind).side_texels > 0; }));

/// Of the last edit that may have changed a tile.
inline Revision revision_of(const TileSource& source, TileId id) {
    return source.edits.revision == 0 ? 0 : producer_of(id).revision(source, id.index);
}

inline bool is_derived(const TileSource& source, TileId id) {
    return producer_of(id).is_derived(source, id.index);
}

/// How many tiles of a pooled kind a world has.
inline int tile_count_of(const TileSource& source, TileKind kind, bool has_decals) {
    return pool_info(kind).follows_terrain ? source.layout().tile_count()
                                           : info_of(kind).producer->demand(source, has_decals).tile_count;
}

/// Where a kind's part of the page table starts.
inline int first_page_of(const TileSource& source, TileKind kind) {
    int first = 0;
    for (const TileKind other : pooled_kinds)
        if (const auto part = pool_info(other).page_table_part;
            part && part < pool_info(kind).page_table_part)
            first += tile_count_of(source, other, true);
    return first;
}

}  // namespace talus
