#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <vulkan/vulkan_core.h>

#include "talus/vulkan/allocator.hpp"

namespace talus::vulkan {

/// The Vulkan 1.3 features that Talus uses.
struct Features {
    bool tessellation_shader = false;  ///< Only the tessellation path needs it.
    bool dynamic_rendering = false;
    bool synchronization2 = false;
    bool fill_mode_non_solid = false;     ///< Only `Show::wireframe` needs it.
    bool texture_compression_bc = false;  ///< Without it, layers take four times the memory.
    bool sampler_anisotropy = false;      ///< Without it, layers blur at a grazing angle.
};

/// Those of Talus's features that this device has.
Features wanted_features(VkPhysicalDevice physical_device);

/// Turns those on in the structs that the host will create its device with, and returns them for
/// `HostDevice`.
Features enable_features(VkPhysicalDevice physical_device, VkPhysicalDeviceFeatures& core,
                         VkPhysicalDeviceVulkan13Features& vulkan13);

/// The host's device, which must outlive everything made with it.
struct HostDevice {
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    /// Of the one queue that Talus's commands go to. It must do graphics and compute.
    std::uint32_t queue_family = 0;
    Features enabled;
    /// Whether the instance has VK_EXT_debug_utils enabled. Passes then carry labels, for RenderDoc and its
    /// like.
    bool debug_labels = false;
    /// For every Vulkan object that Talus creates. Like the allocator, they must outlive renderers and views.
    const VkAllocationCallbacks* allocation_callbacks = nullptr;
    /// For all device memory. Without one, Talus takes a few large blocks.
    Allocator* allocator = nullptr;
    /// What `Renderer::pipeline_cache` gave in an earlier run. It is read only while a renderer is created.
    /// Bytes that are damaged, or of another device or driver, are ignored.
    std::span<const std::byte> pipeline_cache;
};

}  // namespace talus::vulkan
