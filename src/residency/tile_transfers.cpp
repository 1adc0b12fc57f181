#include "residency/tile_transfers.hpp"

#include <cstring>

#include "core/alignment.hpp"
#include "talus/rendering.hpp"

namespace talus {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

}  // namespace

TileTransfers::TileTransfers(const WorldData& world, std::size_t memory_bytes, PoolLimits limits,
                             bool is_live)
    : limits_(limits),
      has_holes_(is_live || world.info().voids == Voids::hole),
      has_decals_(is_live || world.tile_source().has_decals()),
      residency_(world, size_pools(world.tile_source(),
                                   std::min(memory_bytes, std::max(world.cache_bytes(), min_memory_bytes)),
                                   limits.most_slots, has_decals_)) {}

glm::ivec2 TileTransfers::layer_size_of(TileKind kind) const {
    const TilePoolInfo& pool = pool_info(kind);
    if (residency_.capacity(kind) == 0) return {1, 1};
    return pool.side_texels * glm::ivec2(1, std::min(pool.stacked_tiles, residency_.capacity(kind)));
}

std::size_t TileTransfers::size_bytes(TileTable table) const {
    const TileSource world = residency_.world().tile_source();
    std::size_t size = 0;
    for (const TileKind kind : pooled_kinds) {
        if (pool_info(kind).table == table)
            size = table_info(table).slot_bytes * (is_used(table) ? slots_of(kind) : 1);
        if (table == TileTable::pages && pool_info(kind).page_table_part)
            size = std::max(
                size, word_bytes * (first_page_of(world, kind) + tile_count_of(world, kind, has_decals_)));
    }
    return size;
}

int TileTransfers::plan() {
    texel_copies_.clear();
    table_copies_.clear();
    staging_bytes_ = 0;
    const std::span<const Residency::Upload> uploads = residency_.plan_uploads();
    for (const Residency::Upload& upload : uploads) add_upload(upload);
    for (const Residency::PartialUpdate& update : residency_.partial_updates()) add_partial_update(update);
    return static_cast<int>(uploads.size());
}

void TileTransfers::add_upload(const Residency::Upload& upload) {
    const int slot = upload.move.slot;
    const TilePoolInfo& pool = pool_info(upload.kind);
    add_texels(upload.kind, slot, {0, 0}, glm::ivec2(pool.side_texels), pool.texels(*upload.tile));
    if (pool.table && is_used(*pool.table)) {
        const std::size_t slot_bytes = table_info(*pool.table).slot_bytes;
        add_words(*pool.table, slot * slot_bytes, slot_bytes, pool.table_data(*upload.tile));
    }
    if (!pool.page_table_part) return;

    const int first_page = first_page_of(residency_.world().tile_source(), upload.kind);
    const auto set_page = [&](int tile, const void* word) {
        add_words(TileTable::pages, (first_page + tile) * word_bytes, word_bytes, word);
    };
    set_page(upload.move.tile, &upload.move.slot);
    if (upload.move.evicted_tile != SlotPool::none) set_page(upload.move.evicted_tile, &shader::no_tile);
}

void TileTransfers::add_partial_update(const Residency::PartialUpdate& update) {
    const std::optional<TileTable> table = pool_info(update.kind).table;
    for (std::size_t piece = update.first_piece; piece < update.end_piece; ++piece) {
        const auto& [part, words, first_word] = residency_.delta().pieces[piece];
        const std::uint32_t* source = residency_.delta().words.data() + first_word;
        if (part == TileDelta::Part::texels) {
            add_texels(update.kind, update.slot, words.first, words.size(), source);
            continue;
        }
        if (!table || !is_used(*table)) continue;
        const std::size_t slot_offset = update.slot * table_info(*table).slot_bytes;
        for (int row = 0; row < words.size().y; ++row, source += words.size().x)
            add_words(*table,
                      slot_offset +
                          word_bytes * ((words.first.y + row) * TileDelta::row_words(part) + words.first.x),
                      word_bytes * words.size().x, source);
    }
}

void TileTransfers::add_texels(TileKind kind, int slot, glm::ivec2 first, glm::ivec2 size,
                               const void* source) {
    const std::size_t from = aligned(staging_bytes_, limits_.offset_alignment_bytes);
    const std::size_t row_bytes = aligned(texel_bytes * size.x, limits_.row_alignment_bytes);
    const TilePoolInfo& pool = pool_info(kind);
    first.y += slot % pool.stacked_tiles * pool.side_texels;
    texel_copies_.push_back({kind, slot / pool.stacked_tiles, first, size, from, row_bytes, source});
    staging_bytes_ = from + row_bytes * size.y;
}

void TileTransfers::add_words(TileTable table, std::size_t to, std::size_t size_bytes, const void* source) {
    table_copies_.push_back({table, staging_bytes_, to, size_bytes, source});
    staging_bytes_ += size_bytes;
}

void TileTransfers::stage(std::byte* staging) const {
    for (const TexelCopy& copy : texel_copies_)
        copy_rows(copy.source, texel_bytes * copy.size.x, copy.size.y, staging + copy.from, copy.row_bytes);
    for (const TableCopy& copy : table_copies_)
        std::memcpy(staging + copy.from, copy.source, copy.size_bytes);
}

}  // namespace talus
