#pragma once

// Vulkan guarantees less than Talus needs.

#include <span>
#include <string>

#include <vulkan/vulkan_core.h>

namespace talus::vulkan {

/// What the device has too little of, as a phrase, for pipelines whose every stage has these descriptors.
/// Empty if it has enough.
std::string lacking_limit(VkPhysicalDevice device, std::span<const VkDescriptorType> descriptors);

/// Whether its rasteriser keeps vertices on as fine a grid as the promised error counts on.
bool rasterises_finely(VkPhysicalDevice device);

}  // namespace talus::vulkan
