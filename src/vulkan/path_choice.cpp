#include "vulkan/device_limits.hpp"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {

PathChoice automatic_path(VkPhysicalDevice physical_device, const Features& enabled, Shading shading) {
    const VkPhysicalDeviceType type =
        physical_device ? properties(physical_device).deviceType : VK_PHYSICAL_DEVICE_TYPE_OTHER;
    const bool software = type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (shading == Shading::deferred) {
        if (software) return {Path::compute, "a software driver runs it faster than its own vertex pipeline"};
        if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
            return {Path::compute, "a discrete GPU draws pixel-sized triangles fastest in its compute units"};
        if (physical_device && !rasterises_finely(physical_device))
            return {Path::compute, "its own rasteriser rounds vertices too coarsely to keep the error"};
    }
    if (!enabled.tessellation_shader)
        return {Path::grid, "a hardware path suits it, and it has no tessellation"};
    return {Path::tessellation, shading == Shading::forward
                                    ? "forward shading needs a hardware path"
                                    : "on shared memory, atomics cost more than a depth test"};
}

}  // namespace talus::vulkan
