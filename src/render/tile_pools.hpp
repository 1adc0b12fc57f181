#pragma once

#include <bitset>

#include "gpu/command_list.hpp"
#include "residency/tile_transfers.hpp"

namespace talus::render {

/// The tiles that are on the GPU: a pool for each row of `tile_kinds`, and the tables beside them.
///
/// A pool grows by being copied into a larger one. Lists that were written before keep the old one, and a
/// page table that names only its slots.
class TilePools {
public:
    /// Both must outlive it.
    TilePools(gpu::Device& device, const TileTransfers& transfers);

    std::size_t size_bytes() const;
    /// Binds them all, and grows and uploads what the transfers have planned.
    void update(gpu::CommandList& commands);
    /// Once that list is sure to be recorded. Until then, what has grown is empty.
    void commit();
    /// Whether they failed to grow in both of the last two frames. Once may be chance.
    bool keep_failing_to_grow() const;

private:
    struct Resources {
        std::array<std::shared_ptr<gpu::Texture>, pooled_kind_count> pools;
        std::array<std::shared_ptr<gpu::Buffer>, tile_table_count> tables;
    };

    std::shared_ptr<gpu::Texture> make_pool(TileKind kind) const;
    std::shared_ptr<gpu::Buffer> make_table(TileTable table) const;
    void grow(gpu::CommandList& commands);
    void upload(gpu::CommandList& commands, const Resources& into) const;

    gpu::Device& device_;
    const TileTransfers& transfers_;
    Resources current_;
    std::optional<Resources> grown_;
    /// Those that views prepared in this frame may yet read. They still learn of evictions.
    std::vector<std::shared_ptr<gpu::Buffer>> earlier_page_tables_;
    std::uint64_t frame_ = 0;
    std::bitset<3> growth_failed_;  // In `frame_`, and in the two before it.
};

}  // namespace talus::render
