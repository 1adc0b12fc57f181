#include "render/tile_pools.hpp"

#include <cstring>
#include <utility>

namespace talus::render {
namespace {

gpu::Format format_of(TexelFormat format) {
    constexpr std::array formats{gpu::Format::r32_sint, gpu::Format::r32_float, gpu::Format::rg16_float,
                                 gpu::Format::rgba8_unorm};
    return formats[static_cast<std::size_t>(format)];
}

std::vector<std::byte> filled_with(std::uint32_t word, std::size_t size_bytes) {
    std::vector<std::byte> bytes(size_bytes);
    for (std::size_t at = 0; at < size_bytes; at += sizeof word) std::memcpy(&bytes[at], &word, sizeof word);
    return bytes;
}

}  // namespace

TilePools::TilePools(gpu::Device& device, const TileTransfers& transfers)
    : device_(device), transfers_(transfers) {
    for (const TileKind kind : pooled_kinds) current_.pools[static_cast<int>(kind)] = make_pool(kind);
    for (int index = 0; index < tile_table_count; ++index)
        current_.tables[index] = make_table(static_cast<TileTable>(index));
}

std::shared_ptr<gpu::Texture> TilePools::make_pool(TileKind kind) const {
    return device_.create_texture({.size = transfers_.layer_size_of(kind),
                                   .format = format_of(pool_info(kind).format),
                                   .array_layers = transfers_.layers_of(kind)});
}

std::shared_ptr<gpu::Buffer> TilePools::make_table(TileTable table) const {
    std::shared_ptr<gpu::Buffer> buffer =
        device_.create_buffer(transfers_.size_bytes(table), gpu::BufferKind::storage);
    // One that replaces another of its size gets all its words from that.
    const std::shared_ptr<gpu::Buffer>& old = current_.tables[static_cast<int>(table)];
    if (const auto word = table_info(table).fill; word && !(old && old->size_bytes() == buffer->size_bytes()))
        buffer->initial_contents = filled_with(*word, buffer->size_bytes());
    return buffer;
}

std::size_t TilePools::size_bytes() const {
    std::size_t sum = 0;
    for (const auto& pool : current_.pools) sum += pool->size_bytes();
    for (const auto& table : current_.tables) sum += table->size_bytes();
    return sum;
}

bool TilePools::keep_failing_to_grow() const {
    const std::bitset<3> failed = growth_failed_ << (transfers_.residency().frame() - frame_);
    return failed[1] && failed[2];
}

void TilePools::update(gpu::CommandList& commands) {
    if (const std::uint64_t frame = transfers_.residency().frame(); frame != frame_) {
        earlier_page_tables_.clear();
        growth_failed_ <<= frame - std::exchange(frame_, frame);
    }
    // What a failed frame left.
    grown_.reset();
    std::erase(earlier_page_tables_, current_.tables[static_cast<int>(TileTable::pages)]);
    if (transfers_.residency().is_growing()) grow(commands);

    const Resources& own = grown_ ? *grown_ : current_;
    const bool changes = transfers_.staging_bytes() > 0;
    const auto offer = [&](const char* name, gpu::Resource& resource) {
        commands.bind(name, resource);
        // A view that was prepared earlier may be drawn later, and read what this one does not.
        if (changes) commands.expose(resource);
    };
    for (const TileKind kind : pooled_kinds) offer(pool_info(kind).name, *own.pools[static_cast<int>(kind)]);
    for (int index = 0; index < tile_table_count; ++index) offer(tile_tables[index].name, *own.tables[index]);
    if (changes) upload(commands, own);
}

void TilePools::grow(gpu::CommandList& commands) {
    growth_failed_[0] = true;  // Unless this gets to its end.
    Resources grown = current_;
    const auto replace = [&](auto& resource, auto larger) {
        commands.carry_over(*resource, *larger);
        commands.expose(*resource);
        resource = std::move(larger);
    };
    for (const TileKind kind : pooled_kinds)
        if (auto& pool = grown.pools[static_cast<int>(kind)];
            pool->description().array_layers < transfers_.layers_of(kind))
            replace(pool, make_pool(kind));
    for (int index = 0; index < tile_table_count; ++index)
        if (const auto table = static_cast<TileTable>(index);
            table == TileTable::pages || grown.tables[index]->size_bytes() < transfers_.size_bytes(table))
            replace(grown.tables[index], make_table(table));
    earlier_page_tables_.push_back(current_.tables[static_cast<int>(TileTable::pages)]);
    grown_ = std::move(grown);
    growth_failed_[0] = false;
}

void TilePools::upload(gpu::CommandList& commands, const Resources& into) const {
    const gpu::Staged staged = commands.stage(transfers_.staging_bytes());
    transfers_.stage(staged.bytes);
    for (const TileTransfers::TexelCopy& copy : transfers_.texel_copies())
        commands.upload(*staged.buffer, *into.pools[static_cast<int>(copy.kind)],
                        {staged.offset_bytes + copy.from, copy.row_bytes, copy.size, copy.first, copy.layer});
    for (const TileTransfers::TableCopy& copy : transfers_.table_copies()) {
        const auto write = [&](gpu::Buffer& table) {
            commands.upload(
                {staged.buffer, staged.offset_bytes + copy.from, &table, copy.to, copy.size_bytes});
        };
        write(*into.tables[static_cast<int>(copy.table)]);
        if (copy.is_eviction())
            for (const auto& table : earlier_page_tables_) write(*table);
    }
    for (const auto& table : earlier_page_tables_) commands.expose(*table);
}

void TilePools::commit() {
    if (grown_) current_ = std::move(*grown_);
    grown_.reset();
}

}  // namespace talus::render
