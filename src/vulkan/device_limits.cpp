#include "vulkan/device_limits.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "shared/constants.hlsli"
#include "shared/model_frame.hlsli"
#include "shared/scenery.hlsli"
#include "vulkan/physical_devices.hpp"

namespace talus::vulkan {

// Within what every device has.
static_assert(std::max({sizeof(shader::ViewConstants), sizeof(shader::ViewScenery),
                        sizeof(shader::DisplacementEntry) * shader::displacement_table_size}) <= 16'384);
static_assert(sizeof(shader::ModelDraw) <= 128);

std::string lacking_limit(VkPhysicalDevice device, std::span<const VkDescriptorType> descriptors) {
    struct Need {
        const char* name;
        std::uint32_t offered;
        std::ptrdiff_t needed;
    };
    const VkPhysicalDeviceLimits limits = properties(device).limits;
    const auto count = [&](VkDescriptorType type) { return std::ranges::count(descriptors, type); };
    // The limits for a whole layout, and for all kinds together, are above these needs on every device.
    const auto needs = std::to_array<Need>({
        {"maxPerStageDescriptorSampledImages", limits.maxPerStageDescriptorSampledImages,
         count(VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)},
        {"maxPerStageDescriptorStorageImages", limits.maxPerStageDescriptorStorageImages,
         count(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)},
        {"maxPerStageDescriptorStorageBuffers", limits.maxPerStageDescriptorStorageBuffers,
         count(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)},
        {"maxPerStageDescriptorUniformBuffers", limits.maxPerStageDescriptorUniformBuffers,
         count(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)},
        {"maxPerStageDescriptorSamplers", limits.maxPerStageDescriptorSamplers,
         count(VK_DESCRIPTOR_TYPE_SAMPLER)},
        {"maxComputeWorkGroupInvocations", limits.maxComputeWorkGroupInvocations, 256},
    });
    for (const auto& [name, offered, needed] : needs)
        if (std::cmp_less(offered, needed))
            return fmt::format("a {} of {}, where {} are needed", name, offered, needed);
    return {};
}

bool rasterises_finely(VkPhysicalDevice device) {
    return std::cmp_greater_equal(properties(device).limits.subPixelPrecisionBits, shader::subpixel_bits);
}

}  // namespace talus::vulkan
