#pragma once

// Drawing inside a Vulkan host's frame. talus/renderer.hpp has each contract.

#include "talus/renderer.hpp"
#include "talus/vulkan/devices.hpp"

namespace talus::vulkan {

/// The types that Talus's templates take from Vulkan.
struct Api {
    using HostDevice = vulkan::HostDevice;
    using DeviceInfo = vulkan::DeviceInfo;
    using Commands = VkCommandBuffer;
    using Format = VkFormat;
    using SampleCount = VkSampleCountFlagBits;
    using RenderPass = VkRenderPass;
    using DepthArray = VkImageView;
    using StorageImage = VkImageView;  ///< A 2D one, with storage usage.
    using DepthBuffer = VkImage;       ///< With the usage of a transfer's destination.
    using Layout = VkImageLayout;
    struct Image {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
    };

    static constexpr Format usual_color_format = VK_FORMAT_R8G8B8A8_SRGB;
    static constexpr Format usual_depth_format = VK_FORMAT_D32_SFLOAT;
    static constexpr Layout readable_layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
};

using RendererSettings = BasicRendererSettings<Api>;
using Renderer = RendererOn<Api>;
using View = ViewOn<Api>;
using HostShadows = HostShadowsOn<Api>;
using CasterPass = CasterPassOn<Api>;
using Targets = TargetsOn<Api>;
using ViewImages = ViewImagesOn<Api>;

/// Says whether these settings could work on any Vulkan device.
[[nodiscard]] Result<> validate(const RendererSettings& settings);

}  // namespace talus::vulkan
