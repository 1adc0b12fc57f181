#pragma once

#include <memory>
#include <string>
#include <vector>

#include "talus/vulkan/devices.hpp"

namespace talus::vulkan {

struct DeviceSettings {
    /// An index or part of a name, as `list_devices` gives them. Empty for the most capable.
    std::string device;
    /// Runs under Vulkan's validation layer with synchronisation checks; see `check_validation`.
    bool validate = false;
    /// Such as those that a window needs. VK_EXT_debug_utils is added wherever it is available.
    std::vector<std::string> instance_extensions;
    std::vector<std::string> device_extensions;
};

/// An instance, a device with the features that Talus wants, and one queue, for a program that has no engine
/// to bring them. Destroy it after everything made with it.
class StandaloneDevice {
public:
    [[nodiscard]] static Result<StandaloneDevice> create(const DeviceSettings& settings = {});

    StandaloneDevice(StandaloneDevice&& other) noexcept;
    StandaloneDevice& operator=(StandaloneDevice&& other) noexcept;
    ~StandaloneDevice();

    VkInstance instance() const;
    VkQueue queue() const;
    /// For `Renderer::create`.
    const HostDevice& host() const;
    const DeviceInfo& info() const;

    /// The validation layer's first warning or error, if there has been one.
    [[nodiscard]] Result<> check_validation() const;

private:
    struct State;
    explicit StandaloneDevice(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus::vulkan
