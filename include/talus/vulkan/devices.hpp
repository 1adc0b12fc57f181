#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include "talus/rendering.hpp"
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
    /// For all device memory. Without one, all models share a few blocks, and each other buffer and image has
    /// a vkAllocateMemory of its own.
    Allocator* allocator = nullptr;
};

struct PathChoice {
    Path path = Path::automatic;
    const char* grounds = "";  ///< Why, as a phrase for a user.
};

/// What `Path::automatic` means on a device.
PathChoice automatic_path(VkPhysicalDevice physical_device, const Features& enabled, Shading shading);

struct DeviceInfo {
    int index = 0;
    std::string name;
    std::string kind;  ///< "discrete", "integrated", "virtual", "software" or "other".
    std::string driver;
    std::string vulkan_version;
    std::uint64_t memory_bytes = 0;
    Features features;
    bool timestamps = false;
    PathChoice deferred_path;
    PathChoice forward_path;
    Quality quality = Quality::low;  ///< The tier recommended for it, by its kind and its memory.
    std::string obstacle;            ///< Why Talus cannot draw with it; empty if it can.
    bool is_default = false;         ///< `Offscreen` takes this one unless told otherwise.
};

/// Every Vulkan device of this machine. It is an error if there is none.
[[nodiscard]] Result<std::vector<DeviceInfo>> list_devices();

}  // namespace talus::vulkan
