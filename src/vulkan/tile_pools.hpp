#pragma once

#include "residency/tile_transfers.hpp"
#include "vulkan/bindings.hpp"

namespace talus::vulkan {

PoolLimits pool_limits(const HostDevice& host);

/// The tiles that are on the GPU, each kind in a fixed pool.
class TilePools {
public:
    /// `transfers` must outlive it.
    TilePools(const HostDevice& host, const TileTransfers& transfers);

    const WorldData& world() const { return transfers_.residency().world(); }
    std::size_t size_bytes() const;
    void bind(const DescriptorSet& set) const;
    /// An array of floats that is always fit to be read, for the bindings that a view has nothing for.
    VkImageView stand_in() const { return pool(TileKind::slopes).view(); }

    /// Puts what the transfers have planned into `staging`, which grows if it must.
    void stage(Buffer& staging);
    /// It allocates nothing, and so cannot fail.
    void record_uploads(VkCommandBuffer commands, const Buffer& staging);

private:
    const Image& pool(TileKind kind) const { return pools_[static_cast<int>(kind)]; }
    const Buffer& table(TileTable which) const { return tables_[static_cast<int>(which)]; }

    HostDevice host_;
    const TileTransfers& transfers_;
    std::array<Image, pooled_kind_count> pools_;
    std::array<Buffer, tile_table_count> tables_;
    OwnedSampler sampler_;
    bool used_ = false;
    std::array<std::vector<VkBufferImageCopy>, pooled_kind_count> pool_copies_;
    std::array<std::vector<VkBufferCopy>, tile_table_count> table_copies_;
};

}  // namespace talus::vulkan
