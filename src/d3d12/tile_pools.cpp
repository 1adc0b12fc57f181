#include "d3d12/tile_pools.hpp"

#include <utility>

namespace talus::d3d12 {

TilePools::TilePools(ID3D12Device& device, const TileTransfers& transfers) : transfers_(transfers) {
    constexpr std::array<DXGI_FORMAT, pooled_kind_count> formats{
        DXGI_FORMAT_R32_SINT, DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R16G16_FLOAT, DXGI_FORMAT_R8G8B8A8_UNORM};
    for (int index = 0; index < pooled_kind_count; ++index) {
        const auto kind = static_cast<TileKind>(index);
        pools_[index] = Texture(device, {.size = glm::ivec2(transfers.side_of(kind)),
                                         .format = formats[index],
                                         .array_layers = transfers.layers_of(kind)});
    }
    for (int index = 0; index < tile_table_count; ++index)
        tables_[index] = Buffer(device, transfers.size_bytes(static_cast<TileTable>(index)));
}

std::size_t TilePools::size_bytes() const {
    std::size_t sum = 0;
    for (const Texture& texture : pools_) sum += texture.size_bytes();
    for (const Buffer& buffer : tables_) sum += buffer.size_bytes();
    return sum;
}

void TilePools::bind(const DescriptorTable& descriptors) const {
    descriptors.bind_for_reading(Binding::height_pool, pool(TileKind::heights));
    descriptors.bind_for_reading(Binding::displacement_pool, pool(TileKind::displacement));
    descriptors.bind_for_reading(Binding::slope_pool, pool(TileKind::slopes));
    descriptors.bind_for_reading(Binding::page_pool, pool(TileKind::pages));
    descriptors.bind_for_reading(Binding::record_pool, table(TileTable::records),
                                 sizeof(shader::PatchRecord));
    descriptors.bind_for_reading(Binding::hole_pool, table(TileTable::holes), sizeof(shader::uint));
    descriptors.bind_for_reading(Binding::page_table, table(TileTable::pages), sizeof(shader::uint));
}

void TilePools::record_uploads(Commands& commands, Staging& staging) {
    if (transfers_.staging_bytes() == 0) return;
    std::array<Resource*, pooled_kind_count + tile_table_count> all{};
    const auto address = [](Resource& resource) { return &resource; };
    std::ranges::transform(tables_, std::ranges::transform(pools_, all.begin(), address).out, address);

    transition(commands, all, D3D12_RESOURCE_STATE_COPY_DEST);
    if (!std::exchange(is_started_, true)) {
        static_assert(shader::no_tile == 0xffffffff);
        Buffer& pages = tables_[static_cast<int>(TileTable::pages)];
        staging.fill(commands, pages, 0, pages.size_bytes(), std::byte{0xff});
        // Only a change of state orders one copy before another.
        transition(commands, {&pages}, readable);
        transition(commands, {&pages}, D3D12_RESOURCE_STATE_COPY_DEST);
    }
    for (const TileTransfers::TexelCopy& copy : transfers_.texel_copies())
        pool(copy.kind).copy_from(commands, {staging.buffer(), copy.from, copy.size, copy.row_bytes},
                                  copy.slot, 0, copy.first);
    for (const TileTransfers::TableCopy& copy : transfers_.table_copies())
        commands.CopyBufferRegion(table(copy.table).get(), copy.to, staging.buffer().get(), copy.from,
                                  copy.size_bytes);
    transition(commands, all, readable);
}

}  // namespace talus::d3d12
