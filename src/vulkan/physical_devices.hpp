#pragma once

#include <span>
#include <string>
#include <vector>

#include "talus/vulkan/devices.hpp"

namespace talus::vulkan {

VkPhysicalDeviceProperties properties(VkPhysicalDevice device);
std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device);
bool can_draw(const VkQueueFamilyProperties& family);

/// Fails if the device cannot draw a picture this large.
void check_picture_size(VkPhysicalDevice device, glm::ivec2 size_px);

enum class Attachment : std::uint8_t { color, depth, stencil };

/// Fails unless the format is undefined, or the device can draw into it as that attachment.
void check_format(VkPhysicalDevice device, VkFormat format, Attachment attachment);

/// The names of the features that Talus needs and these lack; empty if there are none.
std::string missing_features(const Features& features);

struct PhysicalDevice {
    VkPhysicalDevice handle;
    std::uint32_t queue_family;
    DeviceInfo info;
};

/// Fails if there is none.
std::vector<PhysicalDevice> physical_devices(VkInstance instance);

/// By index or part of its name, or the default for an empty choice. Fails unless Talus can draw with it.
PhysicalDevice choose_device(std::span<const PhysicalDevice> devices, const std::string& choice);

[[noreturn]] void fail_no_device();

}  // namespace talus::vulkan
