#pragma once

#include <array>

#include "talus/vulkan/renderer.hpp"
#include "vulkan/handles.hpp"

namespace talus::vulkan {

inline constexpr VkFormat own_depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat own_color_format = VK_FORMAT_R16G16B16A16_SFLOAT;

/// The pipelines of one path and one kind of shading. Those of the others are null.
struct Pipelines {
    /// The settings' path is not `automatic`.
    Pipelines(VkDevice host_device, const RendererSettings& chosen);

    /// Makes `shade` for a view the first time that it is shown.
    void prepare_shading(Show show);

    VkDevice device;
    RendererSettings settings;
    OwnedSetLayout set_layout;
    OwnedPipelineLayout layout;

    OwnedPipeline split_patches;
    OwnedPipeline list_patches;
    OwnedPipeline raise_horizon;
    OwnedPipeline sweep_horizon;
    OwnedPipeline cull_patches;

    OwnedPipeline patch_depth;
    OwnedPipeline clear_depth;
    OwnedPipeline rasterise_patches;
    OwnedPipeline rasterise_clipped_patches;
    OwnedPipeline rasterise_bands;

    /// By `Show`: a compute pass, or with forward shading the whole drawing of the patches.
    std::array<OwnedPipeline, static_cast<std::size_t>(Show::plain) + 1> shade;
    OwnedPipeline sky;
    OwnedPipeline composite;
};

}  // namespace talus::vulkan
