#pragma once

// Vulkan through its C++ bindings, whose calls throw. `Display` turns that into a Result.

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <glm/vec2.hpp>
#include <vulkan/vulkan.hpp>

#include "talus/vulkan/standalone_device.hpp"

namespace talus::viewer {

/// A device's handles, not owned.
struct Gpu {
    explicit Gpu(const vulkan::StandaloneDevice& source)
        : instance(source.instance()),
          physical_device(source.host().physical_device),
          device(source.host().device),
          queue(source.queue()),
          queue_family(source.host().queue_family) {}

    vk::Instance instance;
    vk::PhysicalDevice physical_device;
    vk::Device device;
    vk::Queue queue;
    std::uint32_t queue_family;
};

/// What an image is used for on one side of a barrier.
struct ImageUse {
    vk::PipelineStageFlags2 stages;
    vk::AccessFlags2 access;
    vk::ImageLayout layout = vk::ImageLayout::eUndefined;
};

inline void transition(vk::CommandBuffer commands, vk::Image image, ImageUse before, ImageUse after,
                       vk::ImageAspectFlags aspect = vk::ImageAspectFlagBits::eColor) {
    const vk::ImageMemoryBarrier2 barrier{.srcStageMask = before.stages,
                                          .srcAccessMask = before.access,
                                          .dstStageMask = after.stages,
                                          .dstAccessMask = after.access,
                                          .oldLayout = before.layout,
                                          .newLayout = after.layout,
                                          .image = image,
                                          .subresourceRange = {aspect, 0, 1, 0, 1}};
    commands.pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
}

inline vk::Extent2D extent_of(glm::ivec2 size_px) {
    return {static_cast<std::uint32_t>(size_px.x), static_cast<std::uint32_t>(size_px.y)};
}

}  // namespace talus::viewer
