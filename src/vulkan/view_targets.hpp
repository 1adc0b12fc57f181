#pragma once

#include "frame/lists.hpp"
#include "lod/shadow_plan.hpp"
#include "vulkan/layer_textures.hpp"
#include "vulkan/pipelines.hpp"
#include "vulkan/tile_pools.hpp"
#include "water/water_data.hpp"

namespace talus::vulkan {

/// All that a view's targets depend on.
struct TargetShape {
    Technique technique;
    glm::ivec2 size_px;
    CascadeSizes cascades;
    VkImageView host_shadow_maps;
    VkImageLayout host_shadow_layout;
    int model_shadow_side;
    std::shared_ptr<const Bed> bed;  ///< The water's.

    bool operator==(const TargetShape&) const = default;
};

/// The lists of the ground's patches or of the water's, and the depth that they are drawn into. Its set has
/// these, and all else that is the view's.
struct PatchTargets {
    PatchTargets(const HostDevice& host, const PipelineLibrary& library, const TargetShape& shape,
                 const ListSizes& sizes);

    /// For a view to bind as the depth that shading reads.
    void bind_depth(const DescriptorSet& to, Binding binding) const;
    std::size_t size_bytes() const;

    Buffer tiles;
    Buffer patch_list;
    Buffer counters;
    Buffer indices;  ///< Of a batch of patches, or the chunks' tables.
    Image depth;
    DescriptorSet set;
};

/// What the passes of one view write and read on the GPU. What the technique does not use is left empty, or
/// tiny if a shader names it.
struct ViewTargets : TargetShape {
    ViewTargets(const HostDevice& host, const PipelineLibrary& library, const TilePools& pools,
                const LayerTextures& textures, const TargetShape& shape);

    std::size_t size_bytes() const;

    ListSizes sizes;
    PatchTargets ground;
    std::optional<PatchTargets> water;
    Buffer constants;
    Buffer scenery;
    Buffer split_rows;
    Buffer patch_notes;
    Buffer candidates;
    Buffer horizon_slopes;
    Buffer importance_table;
    Buffer reference_pages;
    Buffer displacement_table;
    Buffer bands;
    Image sky_table;
    Image cascade_texels;
    Image color;
    Image smoothed;
    Image albedo_roughness;
    Image normal_layer;
    Image motion;
    Image water_bed;
    Buffer bed_staging;
    Image model_depth;
    Image model_surface;
    Image model_shadows;

private:
    /// In the ground's set and the water's.
    void bind(Binding binding, const auto&... resource) const {
        ground.set.bind(binding, resource...);
        if (water) water->set.bind(binding, resource...);
    }
    void add_light(const HostDevice& host, VkImageView stand_in);
    void add_shading(const HostDevice& host);
    void add_scenery(const HostDevice& host);
};

}  // namespace talus::vulkan
