#pragma once

#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

namespace talus::vulkan {

/// The names as Vulkan takes them. Fails unless all are offered by `owner`, which is a phrase for the
/// message.
std::vector<const char*> offered_extensions(std::span<const std::string> names,
                                            std::span<const VkExtensionProperties> offered,
                                            const std::string& owner);

/// A Vulkan 1.3 instance, which can run under the validation layer and keep what that says.
class OwnInstance {
public:
    explicit OwnInstance(bool validate, std::span<const std::string> extra_extensions = {});
    OwnInstance(const OwnInstance&) = delete;
    OwnInstance& operator=(const OwnInstance&) = delete;
    ~OwnInstance();

    VkInstance handle() const { return instance_; }
    bool has_debug_utils() const { return has_debug_utils_; }

    /// Fails with the validation layer's first warning or error, if there has been one.
    void check_validation() const;

private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                     VkDebugUtilsMessageTypeFlagsEXT types,
                                                     const VkDebugUtilsMessengerCallbackDataEXT* data,
                                                     void* self);

    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    bool has_debug_utils_ = false;
    mutable std::mutex mutex_;
    std::string first_message_;
};

}  // namespace talus::vulkan
