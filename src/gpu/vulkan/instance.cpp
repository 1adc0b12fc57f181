#include "gpu/vulkan/instance.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "gpu/vulkan/handles.hpp"
#include "gpu/vulkan/physical_device.hpp"

namespace talus::vulkan {

namespace {

/// The loader unloads a driver with the last instance, and NVIDIA's can be loaded only some dozens of times
/// in one process. So one instance is made and never destroyed.
void keep_drivers_loaded() {
    [[maybe_unused]] static VkInstance keeper = [] {
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        VkInstance instance = VK_NULL_HANDLE;
        return vkCreateInstance(&info, nullptr, &instance) == VK_SUCCESS ? instance : VK_NULL_HANDLE;
    }();
}

std::vector<VkExtensionProperties> instance_extensions() {
    std::uint32_t count = 0;
    vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    vkEnumerateInstanceExtensionProperties(nullptr, &count, extensions.data());
    return extensions;
}

bool offers(std::span<const VkExtensionProperties> offered, std::string_view name) {
    return std::ranges::any_of(offered,
                               [&](const auto& extension) { return name == extension.extensionName; });
}

}  // namespace

std::vector<const char*> offered_extensions(std::span<const std::string> names,
                                            std::span<const VkExtensionProperties> offered,
                                            const std::string& owner) {
    std::vector<const char*> extensions;
    for (const std::string& name : names) {
        if (!offers(offered, name))
            fail("{} has no {}; try another device, or update the driver", owner, name);
        extensions.push_back(name.c_str());
    }
    return extensions;
}

OwnInstance::OwnInstance(bool validate, std::span<const std::string> extra_extensions) {
    const std::vector<VkExtensionProperties> offered = instance_extensions();
    std::vector<const char*> extensions = offered_extensions(extra_extensions, offered, "Vulkan here");
    // The validation layer brings both of its own.
    has_debug_utils_ = validate || offers(offered, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (has_debug_utils_) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);

    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "Talus",
                                        .apiVersion = VK_API_VERSION_1_3};
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronisation};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application,
                              .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                              .ppEnabledExtensionNames = extensions.data()};
    if (validate) {
        info.pNext = &checks;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
    }
    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail_no_device();
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail("Vulkan's validation layer is missing; install vulkan-validationlayers");
    check(result, "start");
    keep_drivers_loaded();
    if (!validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = this};
    const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT"));
    if (create_messenger(instance_, &messenger, nullptr, &messenger_) != VK_SUCCESS)
        first_message_ = "its messages cannot be received";
}

OwnInstance::~OwnInstance() {
    if (messenger_)
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
            instance_, "vkDestroyDebugUtilsMessengerEXT"))(instance_, messenger_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

VkBool32 OwnInstance::on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                 VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                 const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
    auto& instance = *static_cast<OwnInstance*>(self);
    const std::scoped_lock lock(instance.mutex_);
    if (instance.first_message_.empty()) {
        instance.first_message_ = data->pMessage;
        std::ranges::replace(instance.first_message_, '\n', ' ');
    }
    return VK_FALSE;
}

void OwnInstance::check_validation() const {
    const std::scoped_lock lock(mutex_);
    if (!first_message_.empty()) fail("Vulkan's validation layer objects: {}", first_message_);
}

}  // namespace talus::vulkan
