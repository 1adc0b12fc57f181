#pragma once

#include "shared/work_lists.hlsli"
#include "vulkan/pipelines.hpp"
#include "vulkan/tile_pools.hpp"

namespace talus::vulkan {

inline constexpr std::size_t grid_index_count = std::size_t{gpu::batch_size} * gpu::patch_triangles * 3;

/// What the passes of one view write and read on the GPU, for one size of picture. What its path and shading
/// do not use is left empty.
struct ViewTargets {
    ViewTargets(const HostDevice& host, const Pipelines& pipelines, const TilePools& pools,
                glm::ivec2 picture_size_px);

    std::size_t size_bytes() const;

    glm::ivec2 size_px;
    Buffer constants;
    Buffer tiles;
    Buffer split_rows;
    Buffer patch_list;
    Buffer counters;
    Buffer candidates;
    Buffer horizon_slopes;
    Buffer bands;
    Buffer grid_indices;
    Image depth;
    Image color;
    DescriptorSet set;
};

}  // namespace talus::vulkan
