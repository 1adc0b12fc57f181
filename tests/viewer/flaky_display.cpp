// Preloaded into the viewer, this plays a window system that keeps losing its images and its surface.
#include <dlfcn.h>

#include <cstdint>
#include <cstdio>

#include <vulkan/vulkan_core.h>

namespace {

VkResult lose(const char* what, VkResult result) {
    std::fprintf(stderr, "flaky display: %s\n", what);
    return result;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are Vulkan's.
VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout,
                               VkSemaphore semaphore, VkFence fence, std::uint32_t* pImageIndex) {
    static int call_count = 0;
    if (++call_count % 7 == 1) return lose("images lost in acquiring", VK_ERROR_OUT_OF_DATE_KHR);
    if (call_count % 7 == 4) return lose("surface lost in acquiring", VK_ERROR_SURFACE_LOST_KHR);
    return reinterpret_cast<PFN_vkAcquireNextImageKHR>(dlsym(RTLD_NEXT, "vkAcquireNextImageKHR"))(
        device, swapchain, timeout, semaphore, fence, pImageIndex);
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR* pPresentInfo) {
    static int call_count = 0;
    // A presentation that fails in these ways has still waited for its semaphores.
    const VkResult result =
        reinterpret_cast<PFN_vkQueuePresentKHR>(dlsym(RTLD_NEXT, "vkQueuePresentKHR"))(queue, pPresentInfo);
    if (++call_count % 11 == 2) return lose("images lost in presenting", VK_ERROR_OUT_OF_DATE_KHR);
    if (call_count % 11 == 5) return lose("surface lost in presenting", VK_ERROR_SURFACE_LOST_KHR);
    return result;
}
// NOLINTEND(readability-identifier-naming)
