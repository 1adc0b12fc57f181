#include "talus/vulkan/standalone_device.hpp"

#include "core/failure.hpp"
#include "vulkan/own_device.hpp"

namespace talus::vulkan {

struct StandaloneDevice::State : OwnDevice {
    using OwnDevice::OwnDevice;
};

StandaloneDevice::StandaloneDevice(std::unique_ptr<State> state) : state_(std::move(state)) {}
StandaloneDevice::StandaloneDevice(StandaloneDevice&&) noexcept = default;
StandaloneDevice& StandaloneDevice::operator=(StandaloneDevice&&) noexcept = default;
StandaloneDevice::~StandaloneDevice() = default;

Result<StandaloneDevice> StandaloneDevice::create(const DeviceSettings& settings) {
    return guarded([&] {
        return StandaloneDevice(std::make_unique<State>(
            settings.device, settings.validate, settings.instance_extensions, settings.device_extensions));
    });
}

VkInstance StandaloneDevice::instance() const {
    return state_->instance();
}

VkQueue StandaloneDevice::queue() const {
    return state_->queue();
}

const HostDevice& StandaloneDevice::host() const {
    return state_->host();
}

const DeviceInfo& StandaloneDevice::info() const {
    return state_->info();
}

Result<> StandaloneDevice::check_validation() const {
    return guarded([&] { state_->check_validation(); });
}

}  // namespace talus::vulkan
