#include "vulkan/tile_pools.hpp"

#include "frame/frames_in_flight.hpp"
#include "vulkan/commands.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {
namespace {

constexpr VkImageUsageFlags pool_usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
constexpr VkBufferUsageFlags table_usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

constexpr std::array<VkFormat, pooled_kind_count> pool_formats{
    VK_FORMAT_R32_SINT, VK_FORMAT_R32_SFLOAT, VK_FORMAT_R16G16_SFLOAT, VK_FORMAT_R8G8B8A8_UNORM};

OwnedSampler make_sampler(const HostDevice& host) {
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = VK_FILTER_LINEAR,
                                   .minFilter = VK_FILTER_LINEAR,
                                   .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return create<OwnedSampler>(host, vkCreateSampler, info, "create a sampler");
}

}  // namespace

PoolLimits pool_limits(const HostDevice& host) {
    return {static_cast<int>(properties(host.physical_device).limits.maxImageArrayLayers), 64,
            TileTransfers::texel_bytes};
}

TilePools::TilePools(const HostDevice& host, const TileTransfers& transfers)
    : host_(host), transfers_(transfers), sampler_(make_sampler(host)) {
    for (int index = 0; index < tile_table_count; ++index)
        tables_[index] = Buffer(host, transfers.size_bytes(static_cast<TileTable>(index)), table_usage);
    for (int index = 0; index < pooled_kind_count; ++index) {
        const auto kind = static_cast<TileKind>(index);
        pools_[index] = Image(host, {glm::ivec2(transfers.side_of(kind)), pool_formats[index], pool_usage,
                                     transfers.layers_of(kind)});
    }
}

std::size_t TilePools::size_bytes() const {
    std::size_t sum = 0;
    for (const Buffer& buffer : tables_) sum += buffer.size_bytes();
    for (const Image& image : pools_) sum += image.size_bytes();
    return sum;
}

void TilePools::bind(const DescriptorSet& set) const {
    set.bind(Binding::height_pool, pool(TileKind::heights).view());
    set.bind(Binding::displacement_pool, pool(TileKind::displacement).view());
    set.bind(Binding::slope_pool, pool(TileKind::slopes).view());
    set.bind(Binding::page_pool, pool(TileKind::pages).view());
    set.bind(Binding::record_pool, table(TileTable::records));
    set.bind(Binding::hole_pool, table(TileTable::holes));
    set.bind(Binding::page_table, table(TileTable::pages));
    set.bind(Binding::linear_clamp, sampler_.get());
}

void TilePools::stage(Buffer& staging) {
    if (staging.size_bytes() < transfers_.staging_bytes())
        staging = Buffer(host_, transfers_.staging_bytes() + staging_growth_bytes,
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Residence::upload);
    transfers_.stage(staging.mapped<std::byte>());

    for (auto& copies : pool_copies_) copies.clear();
    for (const TileTransfers::TexelCopy& copy : transfers_.texel_copies()) {
        VkBufferImageCopy& region = pool_copies_[static_cast<int>(copy.kind)].emplace_back(
            pool(copy.kind).copy_region(copy.from, copy.slot));
        const glm::uvec2 size = copy.size;
        region.imageOffset = {copy.first.x, copy.first.y, 0};
        region.imageExtent = {size.x, size.y, 1};
    }
    for (auto& copies : table_copies_) copies.clear();
    for (const TileTransfers::TableCopy& copy : transfers_.table_copies())
        table_copies_[static_cast<int>(copy.table)].push_back({copy.from, copy.to, copy.size_bytes});
}

void TilePools::record_uploads(VkCommandBuffer commands, const Buffer& staging) {
    if (transfers_.staging_bytes() == 0) return;
    for (const Image& image : pools_)
        transition(commands, image, use::shaders, used_ ? sampled_layout : VK_IMAGE_LAYOUT_UNDEFINED,
                   use::transfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    if (!std::exchange(used_, true)) {
        vkCmdFillBuffer(commands, table(TileTable::pages).handle(), 0, VK_WHOLE_SIZE, shader::no_tile);
        barrier(commands, use::transfer, use::transfer);
    }
    for (int index = 0; index < pooled_kind_count; ++index)
        if (const auto& copies = pool_copies_[index]; !copies.empty())
            vkCmdCopyBufferToImage(commands, staging.handle(), pools_[index].handle(),
                                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                   static_cast<std::uint32_t>(copies.size()), copies.data());
    for (int index = 0; index < tile_table_count; ++index)
        if (const auto& copies = table_copies_[index]; !copies.empty())
            vkCmdCopyBuffer(commands, staging.handle(), tables_[index].handle(),
                            static_cast<std::uint32_t>(copies.size()), copies.data());
    for (const Image& image : pools_)
        transition(commands, image, use::transfer, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, use::shaders,
                   sampled_layout);
}

}  // namespace talus::vulkan
