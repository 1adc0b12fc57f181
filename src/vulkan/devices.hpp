#pragma once

// Which of a machine's Vulkan devices suit Talus, and how well.

#include <span>
#include <string>
#include <vector>

#include "talus/material_shaders.hpp"
#include "talus/vulkan/devices.hpp"

namespace talus::vulkan {

/// Every shader, in SPIR-V.
std::span<const CompiledShader> own_shaders();
/// What the device has too little of for them, as a phrase. Empty if it has enough.
std::string lacking_limit(VkPhysicalDevice device);

struct PhysicalDevice {
    VkPhysicalDevice handle;
    std::uint32_t queue_family;
    DeviceInfo info;
};

/// Fails if there is none.
std::vector<PhysicalDevice> physical_devices(VkInstance instance);

/// By index or part of its name, or the default for an empty choice. Fails unless Talus can draw with it.
PhysicalDevice choose_device(std::span<const PhysicalDevice> devices, const std::string& choice);

}  // namespace talus::vulkan
