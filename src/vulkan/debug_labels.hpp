#pragma once

#include "talus/vulkan/devices.hpp"

namespace talus::vulkan {

/// Names for RenderDoc and its like. They do nothing unless the host has VK_EXT_debug_utils.
class DebugLabels {
public:
    explicit DebugLabels(const HostDevice& host) {
        if (!host.debug_labels) return;
        begin_ = reinterpret_cast<PFN_vkCmdBeginDebugUtilsLabelEXT>(
            vkGetDeviceProcAddr(host.device, "vkCmdBeginDebugUtilsLabelEXT"));
        end_ = reinterpret_cast<PFN_vkCmdEndDebugUtilsLabelEXT>(
            vkGetDeviceProcAddr(host.device, "vkCmdEndDebugUtilsLabelEXT"));
    }

    /// Names the commands that are recorded while it lives.
    class Scope {
    public:
        Scope(const DebugLabels& labels, VkCommandBuffer commands, const char* name)
            : labels_(labels), commands_(commands) {
            const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                             .pLabelName = name};
            if (labels_.begin_) labels_.begin_(commands_, &label);
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (labels_.end_) labels_.end_(commands_);
        }

    private:
        const DebugLabels& labels_;
        VkCommandBuffer commands_;
    };

private:
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_ = nullptr;
};

}  // namespace talus::vulkan
