#include "gpu/vulkan/physical_device.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/failure.hpp"
#include "gpu/vulkan/spirv_reflection.hpp"

namespace talus::vulkan {
namespace {

/// Of the formats of Vulkan 1.3. A driver may take any other value for an index into its tables.
bool is_format_for(Attachment attachment, VkFormat format) {
    if (format >= VK_FORMAT_D16_UNORM_S8_UINT && format <= VK_FORMAT_D32_SFLOAT_S8_UINT)
        return attachment != Attachment::color;
    if (format == VK_FORMAT_S8_UINT) return attachment == Attachment::stencil;
    if (format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT)
        return attachment == Attachment::depth;
    const bool is_color = (format > VK_FORMAT_UNDEFINED && format < VK_FORMAT_D16_UNORM) ||
                          format == VK_FORMAT_A4R4G4B4_UNORM_PACK16 ||
                          format == VK_FORMAT_A4B4G4R4_UNORM_PACK16;
    return is_color && attachment == Attachment::color;
}

gpu::DeviceKind device_kind(VkPhysicalDeviceType type) {
    if (type == VK_PHYSICAL_DEVICE_TYPE_CPU) return gpu::DeviceKind::software;
    return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? gpu::DeviceKind::discrete : gpu::DeviceKind::other;
}

bool filters(VkPhysicalDevice device, VkFormat format) {
    VkFormatProperties offered;
    vkGetPhysicalDeviceFormatProperties(device, format, &offered);
    return (offered.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
}

}  // namespace

VkPhysicalDeviceProperties properties(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties result;
    vkGetPhysicalDeviceProperties(device, &result);
    return result;
}

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

bool can_draw(const VkQueueFamilyProperties& family) {
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    return (family.queueFlags & needed) == needed;
}

void check_format(VkPhysicalDevice device, VkFormat format, Attachment attachment) {
    if (format == VK_FORMAT_UNDEFINED) return;
    VkFormatProperties offered{};
    if (is_format_for(attachment, format)) vkGetPhysicalDeviceFormatProperties(device, format, &offered);
    constexpr VkFormatFeatureFlags drawn =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    constexpr std::array names{"colour", "depth", "stencil"};
    if (((offered.optimalTilingFeatures | offered.linearTilingFeatures) & drawn) == 0)
        fail("VkFormat {} is not one for a {} attachment on this device; name the attachment's own",
             static_cast<int>(format), names[static_cast<std::size_t>(attachment)]);
}

gpu::Capabilities capabilities_of(VkPhysicalDevice device, const Features& enabled) {
    gpu::Capabilities offered{.has_tessellation = enabled.tessellation_shader,
                              .has_wireframe = enabled.fill_mode_non_solid,
                              .has_block_compression = enabled.texture_compression_bc,
                              .specialises = true,
                              .writes_inline = true,
                              .copies_depth_beside_stencil = true,
                              .offset_alignment_bytes = 64,
                              .row_alignment_bytes = 1};
    if (!device) return offered;
    const VkPhysicalDeviceProperties own = properties(device);
    offered.kind = device_kind(own.deviceType);
    offered.filters_16_bit_unorm =
        filters(device, VK_FORMAT_R16_UNORM) && filters(device, VK_FORMAT_R16G16B16A16_UNORM);
    offered.subpixel_bits = static_cast<int>(own.limits.subPixelPrecisionBits);
    offered.max_texture_side = static_cast<int>(own.limits.maxImageDimension2D);
    offered.max_array_layers = static_cast<int>(own.limits.maxImageArrayLayers);
    offered.max_buffer_bytes = own.limits.maxStorageBufferRange;
    return offered;
}

std::string lacking_limit(VkPhysicalDevice device, std::span<const gpu::Code> shaders) {
    struct Limit {
        const char* name;
        std::uint32_t offered;
        std::ptrdiff_t needed = 0;
    };
    const VkPhysicalDeviceLimits offered = properties(device).limits;
    // In the order of `counted`. The limits for a whole layout, and for all kinds together, are higher.
    auto limits = std::to_array<Limit>({
        {"maxPerStageDescriptorSampledImages", offered.maxPerStageDescriptorSampledImages},
        {"maxPerStageDescriptorStorageImages", offered.maxPerStageDescriptorStorageImages},
        {"maxPerStageDescriptorStorageBuffers", offered.maxPerStageDescriptorStorageBuffers},
        {"maxPerStageDescriptorUniformBuffers", offered.maxPerStageDescriptorUniformBuffers},
        {"maxPerStageDescriptorSamplers", offered.maxPerStageDescriptorSamplers},
        {"maxComputeWorkGroupInvocations", offered.maxComputeWorkGroupInvocations},
    });
    constexpr std::array counted{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                 VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                 VK_DESCRIPTOR_TYPE_SAMPLER};
    const auto type_of = [](const SpirvResource& resource) { return descriptor_type(resource.slot.kind); };
    for (const gpu::Code code : shaders) {
        const SpirvInterface shader = reflect_spirv(code.words());
        for (std::size_t kind = 0; kind < counted.size(); ++kind)
            limits[kind].needed =
                std::max(limits[kind].needed, std::ranges::count(shader.resources, counted[kind], type_of));
        limits.back().needed = std::max<std::ptrdiff_t>(limits.back().needed, shader.group_size);
    }
    for (const Limit& limit : limits)
        if (std::cmp_less(limit.offered, limit.needed))
            return fmt::format("a {} of {}, where {} are needed", limit.name, limit.offered, limit.needed);
    return {};
}

Features wanted_features(VkPhysicalDevice physical_device) {
    if (physical_device == VK_NULL_HANDLE || properties(physical_device).apiVersion < VK_API_VERSION_1_3)
        return {};
    VkPhysicalDeviceVulkan13Features newer{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer};
    vkGetPhysicalDeviceFeatures2(physical_device, &all);
    return {.tessellation_shader = all.features.tessellationShader == VK_TRUE,
            .dynamic_rendering = newer.dynamicRendering == VK_TRUE,
            .synchronization2 = newer.synchronization2 == VK_TRUE,
            .fill_mode_non_solid = all.features.fillModeNonSolid == VK_TRUE,
            .texture_compression_bc = all.features.textureCompressionBC == VK_TRUE,
            .sampler_anisotropy = all.features.samplerAnisotropy == VK_TRUE};
}

Features enable_features(VkPhysicalDevice physical_device, VkPhysicalDeviceFeatures& core,
                         VkPhysicalDeviceVulkan13Features& vulkan13) {
    const Features wanted = wanted_features(physical_device);
    if (wanted.tessellation_shader) core.tessellationShader = VK_TRUE;
    if (wanted.fill_mode_non_solid) core.fillModeNonSolid = VK_TRUE;
    if (wanted.texture_compression_bc) core.textureCompressionBC = VK_TRUE;
    if (wanted.sampler_anisotropy) core.samplerAnisotropy = VK_TRUE;
    if (wanted.dynamic_rendering) vulkan13.dynamicRendering = VK_TRUE;
    if (wanted.synchronization2) vulkan13.synchronization2 = VK_TRUE;
    return wanted;
}

std::string missing_features(const Features& features) {
    std::string names;
    for (const auto& [present, name] : {std::pair{features.dynamic_rendering, "dynamicRendering"},
                                        std::pair{features.synchronization2, "synchronization2"}})
        if (!present) names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
    return names;
}

void fail_no_device() {
    fail("no Vulkan device was found; install your GPU's driver, or mesa-vulkan-drivers to draw on the CPU");
}

}  // namespace talus::vulkan
