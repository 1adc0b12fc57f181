#include "gpu/vulkan/handles.hpp"

#include "core/failure.hpp"

namespace talus::vulkan {

void check(VkResult result, const char* attempt) {
    switch (result) {
        case VK_SUCCESS:
            return;
        case VK_ERROR_OUT_OF_HOST_MEMORY:
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            fail_as(ErrorKind::out_of_memory,
                    "Vulkan cannot {}: out of memory; use a smaller picture or a lower memory limit",
                    attempt);
        case VK_ERROR_DEVICE_LOST:
            fail_as(ErrorKind::device_lost,
                    "Vulkan cannot {}: the device was lost; start again, or update its driver", attempt);
        default:
            fail("Vulkan cannot {}: VkResult {}; try another device, or update the driver", attempt,
                 static_cast<int>(result));
    }
}

}  // namespace talus::vulkan
