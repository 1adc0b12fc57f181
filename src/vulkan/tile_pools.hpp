#pragma once

#include <span>

#include "lod/slot_pool.hpp"
#include "vulkan/bindings.hpp"
#include "world/world_data.hpp"

namespace talus::vulkan {

/// The tiles that are on the GPU: heights with their patch records, and slopes, each in a fixed pool.
/// Uploads are ordered with the passes by barriers on one queue, so a slot can be reused at once.
class TilePools {
public:
    TilePools(const HostDevice& host, const WorldData& world, std::size_t memory_bytes);

    int height_capacity() const { return height_slots_.slot_count(); }
    int slope_capacity() const { return slope_slots_.slot_count(); }
    std::size_t size_bytes() const;
    void bind(const DescriptorSet& set) const;

    /// Decodes those of the tiles that are missing into `staging`, which grows if it must, and returns how
    /// many they were. The pools are unchanged until `record_uploads`.
    int stage(std::span<const int> height_tiles, std::span<const int> slope_tiles, Buffer& staging);
    void record_uploads(VkCommandBuffer commands, const Buffer& staging);

    /// As in `SlotPool`. A slope tile that is lost only gives way to a coarser one, so these are of the
    /// heights.
    std::uint64_t clock() const { return height_slots_.clock(); }
    bool still_holds(std::uint64_t clock) const { return height_slots_.still_holds(clock); }

    int world_tile_count() const { return world_.layout().tile_count(); }
    int height_slot(int tile) const { return height_slots_.slot_of(tile); }

private:
    std::size_t slope_offset(std::size_t move) const;
    void record_copies(VkCommandBuffer commands, const Buffer& staging) const;

    HostDevice host_;
    const WorldData& world_;
    SlotPool height_slots_;
    SlotPool slope_slots_;
    Image heights_;
    Buffer records_;
    Image slopes_;
    Buffer slope_pages_;
    OwnedSampler sampler_;
    bool used_ = false;
    std::span<const SlotPool::Move> height_moves_;
    std::span<const SlotPool::Move> slope_moves_;
};

}  // namespace talus::vulkan
