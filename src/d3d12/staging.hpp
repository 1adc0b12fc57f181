#pragma once

#include "d3d12/resources.hpp"
#include "residency/tile_transfers.hpp"

namespace talus::d3d12 {

inline constexpr PoolLimits pool_limits{D3D12_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION,
                                        D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT,
                                        D3D12_TEXTURE_DATA_PITCH_ALIGNMENT};

/// A frame's upload buffer. It starts with the tiles; the rest takes the place of Vulkan's commands that
/// update and fill a buffer.
class Staging {
public:
    /// Stages the tiles, and makes sure of room for `other_bytes`, so that the rest cannot fail.
    void start(ID3D12Device& device, const TileTransfers& transfers, std::size_t other_bytes);
    /// Once the frame has finished.
    void release();

    const UploadBuffer& buffer() const { return buffer_; }

    // `to` must be in the state of a copy's destination.
    void update(Commands& commands, const Buffer& to, std::span<const std::byte> bytes);
    void fill(Commands& commands, const Buffer& to, std::size_t offset_bytes, std::size_t size_bytes,
              std::byte value);

private:
    std::byte* copy_next(Commands& commands, const Buffer& to, std::size_t offset_bytes,
                         std::size_t size_bytes);

    UploadBuffer buffer_;
    std::size_t used_bytes_ = 0;
};

}  // namespace talus::d3d12
