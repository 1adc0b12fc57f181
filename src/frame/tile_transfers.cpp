#include "frame/tile_transfers.hpp"

#include <cstring>

#include "frame/alignment.hpp"
#include "lod/page_selection.hpp"
#include "talus/rendering.hpp"

namespace talus {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint32_t);
constexpr std::size_t record_bytes = sizeof(HeightTile::patches);

}  // namespace

TileTransfers::TileTransfers(const WorldData& world, std::size_t memory_bytes, PoolLimits limits,
                             bool is_live)
    : limits_(limits),
      has_holes_(is_live || world.info().voids == Voids::hole),
      has_decals_(is_live || world.edited_tiles().has_decals()),
      residency_(world,
                 size_pools(world, std::min(memory_bytes, std::max(world.cache_bytes(), min_memory_bytes)),
                            limits.most_slots, has_decals_)) {}

int TileTransfers::side_of(TileKind kind) const {
    if (residency_.slot_count(kind) == 0) return 1;
    return kind == TileKind::heights ? shader::tile_samples : shader::page_texels;
}

std::size_t TileTransfers::size_bytes(TileTable table) const {
    if (table == TileTable::records) return record_bytes * residency_.slot_count();
    if (table == TileTable::holes) return sizeof(HoleCells) * (has_holes_ ? residency_.slot_count() : 1);
    const AppearanceData& appearance = residency_.world().appearance();
    return word_bytes * (first_page_of(residency_.world(), TileKind::pages) +
                         appearance.decals(has_decals_ ? appearance.decal_plane_count() : 0).first_page);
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
    static_assert(offsetof(HeightTile, samples) + offsetof(DisplacementTile, rise_m) +
                      offsetof(SlopeTile, slopes) + offsetof(Page, texels) ==
                  0);
    const void* texels = std::visit([](const auto& tile) -> const void* { return &tile; }, *upload.tile);
    add_texels(upload.kind, slot, {0, 0}, glm::ivec2(side_of(upload.kind)), texels);
    if (const auto* heights = std::get_if<HeightTile>(upload.tile))
        add_words(TileTable::records, slot * record_bytes, record_bytes, &heights->patches);
    if (const auto* slopes = std::get_if<SlopeTile>(upload.tile); slopes && has_holes_)
        add_words(TileTable::holes, slot * sizeof(HoleCells), sizeof(HoleCells), &slopes->holes);
    if (upload.kind == TileKind::displacement) return;

    const auto set_page = [&](int tile, const void* word) {
        add_words(TileTable::pages, (first_page_of(residency_.world(), upload.kind) + tile) * word_bytes,
                  word_bytes, word);
    };
    set_page(upload.move.tile, &upload.move.slot);
    if (upload.move.evicted_tile != SlotPool::none) set_page(upload.move.evicted_tile, &shader::no_tile);
}

void TileTransfers::add_partial_update(const Residency::PartialUpdate& update) {
    const bool is_heights = update.kind == TileKind::heights;
    const std::size_t slot_offset = update.slot * (is_heights ? record_bytes : sizeof(HoleCells));
    for (std::size_t piece = update.first_piece; piece < update.end_piece; ++piece) {
        const auto& [part, words, first_word] = residency_.delta().pieces[piece];
        const std::uint32_t* source = residency_.delta().words.data() + first_word;
        if (part == TileDelta::Part::texels) {
            add_texels(update.kind, update.slot, words.first, words.size(), source);
            continue;
        }
        if (!is_heights && !has_holes_) continue;
        for (int row = 0; row < words.size().y; ++row, source += words.size().x)
            add_words(is_heights ? TileTable::records : TileTable::holes,
                      slot_offset +
                          word_bytes * ((words.first.y + row) * TileDelta::row_words(part) + words.first.x),
                      word_bytes * words.size().x, source);
    }
}

void TileTransfers::add_texels(TileKind kind, int slot, glm::ivec2 first, glm::ivec2 size,
                               const void* source) {
    const std::size_t from = aligned(staging_bytes_, limits_.offset_alignment_bytes);
    const std::size_t row_bytes = aligned(texel_bytes * size.x, limits_.row_alignment_bytes);
    texel_copies_.push_back({kind, slot, first, size, from, row_bytes, source});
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
