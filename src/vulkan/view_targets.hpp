#pragma once

#include "shared/work_lists.hlsli"
#include "vulkan/pipelines.hpp"
#include "vulkan/tile_pools.hpp"

namespace talus::vulkan {

inline constexpr std::size_t grid_index_count = std::size_t{gpu::batch_size} * gpu::patch_triangles * 3;

/// What the passes of one view write and read on the GPU, for one technique and size of picture. What the
/// technique does not use is left empty, or tiny if a shader names it.
struct ViewTargets {
    ViewTargets(const HostDevice& host, const PipelineLibrary& library, const TilePools& pools,
                const Technique& for_technique, glm::ivec2 picture_size_px);

    std::size_t size_bytes() const;

    Technique technique;
    glm::ivec2 size_px;
    Buffer constants;
    Buffer tiles;
    Buffer split_rows;
    Buffer patch_notes;
    Buffer patch_list;
    Buffer counters;
    Buffer candidates;
    Buffer horizon_slopes;
    Buffer importance_table;
    Buffer reference_pages;
    Buffer bands;
    Buffer indices;  ///< Of a batch of patches, or the chunks' tables.
    Image depth;
    Image color;
    DescriptorSet set;
};

/// What `indices` must be filled with.
std::vector<std::uint16_t> make_indices(Mesh mesh);

}  // namespace talus::vulkan
