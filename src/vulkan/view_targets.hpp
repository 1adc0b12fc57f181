#pragma once

#include "vulkan/pipelines.hpp"
#include "vulkan/tile_pools.hpp"

namespace talus::vulkan {

/// The most tiles that a view can hold. The patch list has room for all their patches, so it cannot overflow.
inline constexpr int max_view_tiles = 2048;

/// What the passes of one view write and read on the GPU, for one size of picture.
struct ViewTargets {
    ViewTargets(const HostDevice& host, const Pipelines& pipelines, const TilePools& pools,
                glm::ivec2 size_px);

    std::size_t size_bytes() const;

    Buffer constants;
    Buffer tiles;
    Buffer split_rows;
    Buffer patch_list;
    Buffer counters;
    Image depth;
    Image color;
    DescriptorSet set;
};

}  // namespace talus::vulkan
