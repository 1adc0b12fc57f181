#include "vulkan/physical_devices.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/failure.hpp"
#include "frame/device_choice.hpp"
#include "vulkan/bindings.hpp"
#include "vulkan/device_limits.hpp"

namespace talus::vulkan {
namespace {

struct Kind {
    VkPhysicalDeviceType type;
    const char* name;
};

/// The most capable first.
constexpr std::array kinds{Kind{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "discrete"},
                           Kind{VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "integrated"},
                           Kind{VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, "virtual"},
                           Kind{VK_PHYSICAL_DEVICE_TYPE_CPU, "software"},
                           Kind{VK_PHYSICAL_DEVICE_TYPE_OTHER, "other"}};

const Kind* kind_of(VkPhysicalDevice device) {
    return &*std::ranges::find(kinds.begin(), kinds.end() - 1, properties(device).deviceType, &Kind::type);
}

std::string driver_name(VkPhysicalDevice device) {
    if (properties(device).apiVersion < VK_API_VERSION_1_2) return "unknown";
    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(device, &all);
    return fmt::format("{} {}", driver.driverName, driver.driverInfo);
}

std::uint64_t local_memory_bytes(VkPhysicalDevice device) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    std::uint64_t largest = 0;
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount))
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) largest = std::max(largest, heap.size);
    return largest;
}

/// Vulkan tells nothing of a device's speed. Its kind and its memory are the best signs there are.
Quality recommended_quality(VkPhysicalDeviceType type, std::uint64_t memory_bytes) {
    if (type == VK_PHYSICAL_DEVICE_TYPE_CPU) return Quality::low;
    if (type != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return Quality::medium;
    return memory_bytes > std::uint64_t{4} << 30 ? Quality::ultra : Quality::high;
}

PhysicalDevice describe(VkPhysicalDevice device, int index) {
    const std::uint32_t version = properties(device).apiVersion;
    const auto families = queue_families(device);
    const auto family = std::ranges::find_if(families, can_draw);
    DeviceInfo info{
        .index = index,
        .name = properties(device).deviceName,
        .kind = kind_of(device)->name,
        .driver = driver_name(device),
        .vulkan_version = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version),
                                      VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version)),
        .memory_bytes = local_memory_bytes(device),
        .features = wanted_features(device),
        .timestamps = family != families.end() && family->timestampValidBits > 0};
    info.quality = recommended_quality(properties(device).deviceType, info.memory_bytes);
    info.deferred_path = automatic_path(device, info.features, Shading::deferred);
    info.forward_path = automatic_path(device, info.features, Shading::forward);
    if (version < VK_API_VERSION_1_3) {
        info.obstacle = "it has no Vulkan 1.3";
    } else if (family == families.end()) {
        info.obstacle = "it has no queue for graphics and compute";
    } else if (const std::string missing = missing_features(info.features); !missing.empty()) {
        info.obstacle = "it has no " + missing;
    } else if (const std::string lack = lacking_limit(device, view_binding_types()); !lack.empty()) {
        info.obstacle = "it has " + lack;
    }
    return {device, static_cast<std::uint32_t>(family - families.begin()), info};
}

bool matches(const DeviceInfo& device, const std::string& choice) {
    return choice.empty() ? device.is_default : names_device(choice, device.index, device.name);
}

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

void check_picture_size(VkPhysicalDevice device, glm::ivec2 size_px) {
    const std::uint32_t max_side_px = properties(device).limits.maxImageDimension2D;
    if (std::cmp_greater(std::max(size_px.x, size_px.y), max_side_px))
        fail("this device draws at most {} pixels a side; use a smaller picture", max_side_px);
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

std::vector<PhysicalDevice> physical_devices(VkInstance instance) {
    std::uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS) fail_no_device();
    std::vector<VkPhysicalDevice> handles(count);
    if (count == 0 || vkEnumeratePhysicalDevices(instance, &count, handles.data()) != VK_SUCCESS)
        fail_no_device();

    std::vector<PhysicalDevice> devices;
    devices.reserve(count);
    for (VkPhysicalDevice handle : handles)
        devices.push_back(describe(handle, static_cast<int>(devices.size())));
    const auto rank = [](const PhysicalDevice& device) {
        return std::pair(!device.info.obstacle.empty(), kind_of(device.handle));
    };
    std::ranges::min_element(devices, {}, rank)->info.is_default = true;
    return devices;
}

PhysicalDevice choose_device(std::span<const PhysicalDevice> devices, const std::string& choice) {
    std::string names;
    for (const PhysicalDevice& device : devices) {
        names += fmt::format("{}{} '{}'", names.empty() ? "" : ", ", device.info.index, device.info.name);
        if (!matches(device.info, choice)) continue;
        if (!device.info.obstacle.empty())
            fail("Talus cannot draw with '{}': {}; update its driver or choose another", device.info.name,
                 device.info.obstacle);
        return device;
    }
    fail("no Vulkan device matches '{}'; choose from {}", choice, names);
}

}  // namespace talus::vulkan
