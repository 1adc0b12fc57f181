#include "render/tile_pools.hpp"

#include <cstring>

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

TilePools::TilePools(gpu::Device& device, const TileTransfers& transfers) : transfers_(transfers) {
    for (const TileKind kind : pooled_kinds)
        pools_[static_cast<int>(kind)] = device.create_texture({.size = glm::ivec2(transfers.side_of(kind)),
                                                                .format = format_of(pool_info(kind).format),
                                                                .array_layers = transfers.layers_of(kind)});
    for (int index = 0; index < tile_table_count; ++index) {
        const std::size_t size_bytes = transfers.size_bytes(static_cast<TileTable>(index));
        tables_[index] = device.create_buffer(size_bytes, gpu::BufferKind::storage);
        if (const auto word = tile_tables[index].fill)
            tables_[index]->initial_contents = filled_with(*word, size_bytes);
    }
}

std::size_t TilePools::size_bytes() const {
    std::size_t sum = 0;
    for (const auto& pool : pools_) sum += pool->size_bytes();
    for (const auto& table : tables_) sum += table->size_bytes();
    return sum;
}

void TilePools::update(gpu::CommandList& commands) const {
    const bool changes = transfers_.staging_bytes() > 0;
    const auto offer = [&](const char* name, gpu::Resource& resource) {
        commands.bind(name, resource);
        // A view that was prepared earlier may be drawn later, and read what this one does not.
        if (changes) commands.expose(resource);
    };
    for (const TileKind kind : pooled_kinds) offer(pool_info(kind).name, *pools_[static_cast<int>(kind)]);
    for (int index = 0; index < tile_table_count; ++index) offer(tile_tables[index].name, *tables_[index]);
    if (!changes) return;

    const gpu::Staged staged = commands.stage(transfers_.staging_bytes());
    transfers_.stage(staged.bytes);
    for (const TileTransfers::TexelCopy& copy : transfers_.texel_copies())
        commands.upload(*staged.buffer, *pools_[static_cast<int>(copy.kind)],
                        {staged.offset_bytes + copy.from, copy.row_bytes, copy.size, copy.first, copy.slot});
    for (const TileTransfers::TableCopy& copy : transfers_.table_copies())
        commands.upload({staged.buffer, staged.offset_bytes + copy.from,
                         tables_[static_cast<int>(copy.table)].get(), copy.to, copy.size_bytes});
}

}  // namespace talus::render
