#pragma once

#include "gpu/device.hpp"
#include "gpu/vulkan/handles.hpp"
#include "gpu/vulkan/instance.hpp"
#include "vulkan/devices.hpp"

namespace talus::vulkan {

/// A device with one queue and the features that Talus wants, for where there is no host to bring one.
class OwnDevice : public gpu::Queue {
public:
    /// As in `DeviceSettings`.
    OwnDevice(const std::string& choice, bool validate, std::span<const std::string> instance_extensions = {},
              std::span<const std::string> device_extensions = {});

    VkInstance instance() const { return instance_.handle(); }
    const HostDevice& host() const { return host_; }
    const DeviceInfo& info() const { return info_; }
    VkQueue queue() const { return queue_; }
    void check_validation() const { instance_.check_validation(); }

    const std::string& device_name() const override { return info_.name; }
    std::unique_ptr<gpu::Submission> create_submission() const override;

private:
    struct DestroyDevice {
        void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
    };

    OwnInstance instance_;
    std::unique_ptr<std::remove_pointer_t<VkDevice>, DestroyDevice> device_;
    HostDevice host_;
    DeviceInfo info_;
    VkQueue queue_ = VK_NULL_HANDLE;
};

/// A command buffer, and a fence that tells when its last submission is done.
class Submission final : public gpu::Submission {
public:
    explicit Submission(const OwnDevice& device);
    ~Submission() override;

    /// As `record`.
    VkCommandBuffer begin();
    gpu::NativeCommands record() override { return begin(); }
    void submit() override;
    void wait() override;

private:
    const OwnDevice& device_;
    OwnedCommandPool pool_;
    OwnedFence fence_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    bool pending_ = false;
};

}  // namespace talus::vulkan
