#include "vulkan/devices.hpp"

#include <algorithm>
#include <array>

#include "core/failure.hpp"
#include "gpu/vulkan/instance.hpp"
#include "gpu/vulkan/physical_device.hpp"
#include "render/technique.hpp"
#include "talus_spirv.hpp"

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
    } else if (const std::string lack = lacking_limit(device); !lack.empty()) {
        info.obstacle = "it has " + lack;
    }
    return {device, static_cast<std::uint32_t>(family - families.begin()), info};
}

bool matches(const DeviceInfo& device, const std::string& choice) {
    return choice.empty() ? device.is_default : gpu::names_device(choice, device.index, device.name);
}

}  // namespace

std::span<const CompiledShader> own_shaders() {
    return talus_spirv;
}

std::string lacking_limit(VkPhysicalDevice device) {
    std::vector<gpu::Code> shaders;
    for (const CompiledShader& shader : own_shaders()) shaders.emplace_back(shader.code);
    return lacking_limit(device, shaders);
}

PathChoice automatic_path(VkPhysicalDevice physical_device, const Features& enabled, Shading shading) {
    const auto [path, grounds] = render::automatic_path(capabilities_of(physical_device, enabled), shading);
    return {path, grounds};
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

Result<std::vector<DeviceInfo>> list_devices() {
    return guarded([] {
        const OwnInstance instance(false);
        std::vector<DeviceInfo> devices;
        for (const PhysicalDevice& device : physical_devices(instance.handle()))
            devices.push_back(device.info);
        return devices;
    });
}

}  // namespace talus::vulkan
