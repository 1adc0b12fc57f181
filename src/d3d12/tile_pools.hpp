#pragma once

#include <array>

#include "d3d12/root_signature.hpp"
#include "d3d12/staging.hpp"

namespace talus::d3d12 {

/// The tiles that are on the GPU, each kind in a fixed pool.
class TilePools {
public:
    /// `transfers` must outlive it.
    TilePools(ID3D12Device& device, const TileTransfers& transfers);

    const WorldData& world() const { return transfers_.residency().world(); }
    std::size_t size_bytes() const;
    void bind(const DescriptorTable& descriptors) const;
    /// An array of floats that is always fit to be read, for the bindings that a view has nothing for.
    const Texture& stand_in() const { return pool(TileKind::slopes); }

    /// What `record_uploads` will stage, beside the tiles.
    std::size_t other_staging_bytes() const { return is_started_ ? 0 : table(TileTable::pages).size_bytes(); }
    void record_uploads(Commands& commands, Staging& staging);

private:
    const Texture& pool(TileKind kind) const { return pools_[static_cast<int>(kind)]; }
    const Buffer& table(TileTable which) const { return tables_[static_cast<int>(which)]; }

    const TileTransfers& transfers_;
    std::array<Texture, pooled_kind_count> pools_;
    std::array<Buffer, tile_table_count> tables_;
    bool is_started_ = false;
};

}  // namespace talus::d3d12
