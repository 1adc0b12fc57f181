#pragma once

#include "talus/vulkan/renderer.hpp"
#include "vulkan/handles.hpp"

namespace talus::vulkan {

inline constexpr VkFormat own_depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat own_color_format = VK_FORMAT_R16G16B16A16_SFLOAT;

struct Pipelines {
    Pipelines(VkDevice device, const RendererSettings& settings);

    OwnedSetLayout set_layout;
    OwnedPipelineLayout layout;
    OwnedPipeline split_patches;
    OwnedPipeline list_patches;
    OwnedPipeline patch_depth;
    OwnedPipeline shade;
    OwnedPipeline composite;
};

}  // namespace talus::vulkan
