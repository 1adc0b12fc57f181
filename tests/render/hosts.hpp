#pragma once

// What the tests need to stand in for an engine, made with the GPU layer.

#include "gpu/vulkan/device.hpp"
#include "render/canvas.hpp"
#include "render/shadow_map.hpp"
#include "vulkan/own_device.hpp"

namespace talus::test {

struct VulkanDevice : vulkan::OwnDevice {
    explicit VulkanDevice(bool validate) : OwnDevice("", validate) {}

    vulkan::Device gpu{host()};
};

}  // namespace talus::test
