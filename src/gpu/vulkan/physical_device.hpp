#pragma once

// What a physical device offers. Vulkan guarantees less than some pipelines need.

#include <span>
#include <string>
#include <vector>

#include "gpu/device.hpp"
#include "talus/vulkan/host_device.hpp"

namespace talus::vulkan {

VkPhysicalDeviceProperties properties(VkPhysicalDevice device);
std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device);
bool can_draw(const VkQueueFamilyProperties& family);

/// But for timestamps, which depend on the queue.
gpu::Capabilities capabilities_of(VkPhysicalDevice device, const Features& enabled);

/// The names of the features that are needed and these lack; empty if there are none.
std::string missing_features(const Features& features);

/// What the device has too little of for any of these shaders, as a phrase. Empty if it has enough.
std::string lacking_limit(VkPhysicalDevice device, std::span<const gpu::Code> shaders);

enum class Attachment : std::uint8_t { color, depth, stencil };

/// Fails unless the format is undefined, or the device can draw into it as that attachment.
void check_format(VkPhysicalDevice device, VkFormat format, Attachment attachment);

[[noreturn]] void fail_no_device();

}  // namespace talus::vulkan
