#pragma once

#include "d3d12/layer_textures.hpp"
#include "d3d12/pipelines.hpp"
#include "d3d12/tile_pools.hpp"
#include "frame/lists.hpp"
#include "lod/shadow_plan.hpp"

namespace talus::d3d12 {

/// All that a view's targets depend on.
struct TargetShape {
    Technique technique;
    glm::ivec2 size_px;
    CascadeSizes cascades;

    bool operator==(const TargetShape&) const = default;
};

/// What the passes of one view write and read on the GPU.
struct ViewTargets : TargetShape {
    ViewTargets(ID3D12Device& device, const TilePools& pools, const LayerTextures& textures,
                const TargetShape& shape);

    std::size_t size_bytes() const;

    ListSizes sizes;
    Buffer constants;
    Buffer displacement_table;
    Buffer tiles;
    Buffer importance_table;
    Buffer reference_pages;
    Buffer split_rows;
    Buffer patch_notes;
    Buffer patch_list;
    Buffer counters;
    Buffer indices;
    std::vector<std::uint16_t> unsent_indices;  ///< The chunks' tables, until the first frame uploads them.
    Target depth;
    Texture sky_table;
    Texture cascade_texels;
    Texture color;
    DescriptorTable descriptors;
};

}  // namespace talus::d3d12
