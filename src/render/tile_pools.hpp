#pragma once

#include "gpu/command_list.hpp"
#include "residency/tile_transfers.hpp"

namespace talus::render {

/// The tiles that are on the GPU: a pool for each row of `tile_kinds`, and the tables beside them.
class TilePools {
public:
    /// `transfers` must outlive it.
    TilePools(gpu::Device& device, const TileTransfers& transfers);

    std::size_t size_bytes() const;
    /// Binds them all, and uploads what the transfers have planned.
    void update(gpu::CommandList& commands) const;

private:
    const TileTransfers& transfers_;
    std::array<std::shared_ptr<gpu::Texture>, pooled_kind_count> pools_;
    std::array<std::shared_ptr<gpu::Buffer>, tile_table_count> tables_;
};

}  // namespace talus::render
