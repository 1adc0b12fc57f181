#pragma once

#include <array>

#include "shared/tile.hlsli"
#include "talus/vulkan/renderer.hpp"
#include "vulkan/handles.hpp"

namespace talus::vulkan {

inline constexpr VkFormat own_depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat own_color_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr std::size_t show_count = static_cast<std::size_t>(Show::plain) + 1;

/// What a hardware path draws patches with.
struct PatchPipelines {
    OwnedPipeline ordinary;
    OwnedPipeline sheer;  ///< Null with forward MSAA, where one depth for a whole pixel would undo it.
};

/// The pipelines of one path and one kind of shading. Those of the others are null.
struct Pipelines {
    /// Neither the settings' path nor their tuning is `automatic`.
    Pipelines(VkDevice host_device, const RendererSettings& chosen);

    /// Makes `shade` or `forward` for a view the first time that it is shown.
    void prepare_shading(Show show);
    /// Which patches these pipelines draw from the awkward list.
    std::uint32_t awkward_patches() const;
    bool shades_in_compute() const {
        return settings.shading == Shading::deferred && settings.tuning == Tuning::gpu;
    }
    int patches_per_thread() const { return settings.tuning == Tuning::cpu ? gpu::tile_patches : 1; }
    int cells_per_thread() const { return settings.tuning == Tuning::cpu ? gpu::patch_cells : 1; }

    VkDevice device;
    RendererSettings settings;
    OwnedSetLayout set_layout;
    OwnedPipelineLayout layout;

    OwnedPipeline split_patches;
    OwnedPipeline list_patches;
    OwnedPipeline raise_horizon;
    OwnedPipeline sweep_horizon;
    OwnedPipeline cull_patches;

    PatchPipelines patch_depth;
    OwnedPipeline clear_depth;
    OwnedPipeline rasterise_patches;
    OwnedPipeline rasterise_clipped_patches;
    OwnedPipeline rasterise_bands;

    /// By `Show`. `shade` is a compute pass, or else takes the place of the composite.
    std::array<OwnedPipeline, show_count> shade;
    std::array<PatchPipelines, show_count> forward;
    OwnedPipeline sky;
    OwnedPipeline composite;
};

}  // namespace talus::vulkan
