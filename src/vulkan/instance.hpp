#pragma once

#include <mutex>
#include <string>

#include <vulkan/vulkan_core.h>

namespace talus::vulkan {

/// A Vulkan 1.3 instance, which can run under the validation layer and keep what that says.
class Instance {
public:
    explicit Instance(bool validate);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    VkInstance handle() const { return instance_; }

    /// Fails with the validation layer's first warning or error, if there has been one.
    void check_validation() const;

private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                     VkDebugUtilsMessageTypeFlagsEXT types,
                                                     const VkDebugUtilsMessengerCallbackDataEXT* data,
                                                     void* self);

    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    mutable std::mutex mutex_;
    std::string first_message_;
};

}  // namespace talus::vulkan
