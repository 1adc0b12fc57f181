#include "vulkan/own_device.hpp"

namespace talus::vulkan {
namespace {

std::vector<VkExtensionProperties> extensions_of(VkPhysicalDevice device) {
    std::uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    vkEnumerateDeviceExtensionProperties(device, nullptr, &count, extensions.data());
    return extensions;
}

}  // namespace

OwnDevice::OwnDevice(const std::string& choice, bool validate,
                     std::span<const std::string> instance_extensions,
                     std::span<const std::string> device_extensions)
    : instance_(validate, instance_extensions) {
    const PhysicalDevice chosen = choose_device(physical_devices(instance_.handle()), choice);
    const std::vector<const char*> extensions =
        offered_extensions(device_extensions, extensions_of(chosen.handle), chosen.info.name);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = chosen.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    VkPhysicalDeviceVulkan13Features newer{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceFeatures features{};
    const Features enabled = enable_features(chosen.handle, features, newer);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &newer,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(chosen.handle, &info, nullptr, &device), "open the device");
    device_.reset(device);
    host_ = {chosen.handle, device, chosen.queue_family, enabled, instance_.has_debug_utils()};
    info_ = chosen.info;
    vkGetDeviceQueue(device, chosen.queue_family, 0, &queue_);
}

std::unique_ptr<gpu::Submission> OwnDevice::create_submission() const {
    return std::make_unique<Submission>(*this);
}

Submission::Submission(const OwnDevice& device) : device_(device) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = device.host().queue_family};
    pool_ = create<OwnedCommandPool>(device.host(), vkCreateCommandPool, pool, "create a command pool");
    fence_ = create<OwnedFence>(device.host(), vkCreateFence,
                                VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "create a fence");
    const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = pool_.get(),
                                             .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device.host().device, &buffer, &commands_), "allocate a command buffer");
}

Submission::~Submission() {
    if (pending_) vkQueueWaitIdle(device_.queue());
}

VkCommandBuffer Submission::begin() {
    wait();
    check(vkResetCommandPool(device_.host().device, pool_.get(), 0), "reset a command pool");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &info), "begin a command buffer");
    return commands_;
}

void Submission::submit() {
    check(vkEndCommandBuffer(commands_), "end a command buffer");
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(device_.queue(), 1, &info, fence_.get()), "submit a frame");
    pending_ = true;
}

void Submission::wait() {
    if (!pending_) return;
    VkFence fence = fence_.get();
    check(vkWaitForFences(device_.host().device, 1, &fence, VK_TRUE, UINT64_MAX), "finish a frame");
    check(vkResetFences(device_.host().device, 1, &fence), "reset a fence");
    pending_ = false;
    device_.check_validation();
}

}  // namespace talus::vulkan
