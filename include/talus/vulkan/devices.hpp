#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "talus/rendering.hpp"
#include "talus/vulkan/host_device.hpp"

namespace talus::vulkan {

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
