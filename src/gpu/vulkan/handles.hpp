#pragma once

#include <memory>
#include <type_traits>

#include "talus/vulkan/host_device.hpp"

namespace talus::vulkan {

/// Fails, naming the attempt ("allocate memory") and the cause, unless the result is a success.
void check(VkResult result, const char* attempt);

template <class Handle, auto Destroy>
struct DestroyOnDevice {
    VkDevice device = VK_NULL_HANDLE;
    const VkAllocationCallbacks* callbacks = nullptr;
    void operator()(Handle handle) const { Destroy(device, handle, callbacks); }
};

/// Handles are pointers on the 64-bit platforms that Talus supports.
template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, DestroyOnDevice<Handle, Destroy>>;

using OwnedBuffer = Owned<VkBuffer, vkDestroyBuffer>;
using OwnedCommandPool = Owned<VkCommandPool, vkDestroyCommandPool>;
using OwnedDescriptorPool = Owned<VkDescriptorPool, vkDestroyDescriptorPool>;
using OwnedFence = Owned<VkFence, vkDestroyFence>;
using OwnedImage = Owned<VkImage, vkDestroyImage>;
using OwnedImageView = Owned<VkImageView, vkDestroyImageView>;
using OwnedMemory = Owned<VkDeviceMemory, vkFreeMemory>;
using OwnedPipeline = Owned<VkPipeline, vkDestroyPipeline>;
using OwnedPipelineCache = Owned<VkPipelineCache, vkDestroyPipelineCache>;
using OwnedPipelineLayout = Owned<VkPipelineLayout, vkDestroyPipelineLayout>;
using OwnedQueryPool = Owned<VkQueryPool, vkDestroyQueryPool>;
using OwnedSampler = Owned<VkSampler, vkDestroySampler>;
using OwnedSetLayout = Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>;
using OwnedShader = Owned<VkShaderModule, vkDestroyShaderModule>;

/// Calls one of Vulkan's vkCreate functions.
template <class Owner, class Info, class Create>
Owner create(const HostDevice& host, Create function, const Info& info, const char* attempt) {
    typename Owner::pointer handle = VK_NULL_HANDLE;
    check(function(host.device, &info, host.allocation_callbacks, &handle), attempt);
    return Owner(handle, {host.device, host.allocation_callbacks});
}

}  // namespace talus::vulkan
